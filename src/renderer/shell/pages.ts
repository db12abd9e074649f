import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";

/** What `pages/<name>/page.tsx` exports. Its route is `#/<name>`. */
interface PageModule {
  title: string;
  icon: LucideIcon;
  /** Its place in the navigation, which also decides the section. */
  order: number;
  component: ComponentType;
}

export const PAGES = Object.entries(import.meta.glob<PageModule>("../pages/*/page.tsx", { eager: true }))
  .map(([file, page]) => ({ ...page, name: file.split("/").at(-2) }))
  .sort((a, b) => a.order - b.order);

export const SECTIONS = [
  { title: "Savings", from: 0, to: 40 },
  { title: "Compression", from: 40, to: 80 },
  { title: "Setup", from: 80, to: Number.POSITIVE_INFINITY },
].map(({ title, from, to }) => ({ title, pages: PAGES.filter(({ order }) => order >= from && order < to) }));
