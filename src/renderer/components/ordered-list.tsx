import { ArrowDown, ArrowUp, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { Button } from "./button.tsx";
import "./ordered-list.css";

interface OrderedListProps<Item> {
  /** What one item is called, such as "step". */
  noun: string;
  items: readonly Item[];
  onChange(items: Item[]): void;
  children(item: Item, replace: (item: Item) => void, name: string, index: number): ReactNode;
}

/** Numbered rows that can be moved and removed, down to the last one. */
export function OrderedList<Item>({ noun, items, onChange, children }: OrderedListProps<Item>) {
  const list = useRef<HTMLOListElement>(null);
  function move(item: Item, from: number, to: number) {
    flushSync(() => onChange(items.toSpliced(from, 1).toSpliced(to, 0, item)));
    // The focus follows the item, so that a second press moves it on.
    const buttons = list.current?.children[to]?.querySelectorAll<HTMLElement>("[data-move]:enabled");
    buttons?.[to < from ? 0 : buttons.length - 1]?.focus();
  }
  return (
    <ol ref={list} className="ordered-list">
      {items.map((item, index) => {
        const name = `${noun} ${index + 1}`;
        const mover = (direction: string, icon: typeof X, to: number) => (
          <Button
            variant="quiet"
            size="small"
            icon={icon}
            data-move
            aria-label={`Move ${name} ${direction}`}
            disabled={to < 0 || to === items.length}
            onClick={() => move(item, index, to)}
          />
        );
        return (
          <li key={name}>
            <div className="row grow">{children(item, (next) => onChange(items.with(index, next)), name, index)}</div>
            {mover("up", ArrowUp, index - 1)}
            {mover("down", ArrowDown, index + 1)}
            <Button
              variant="quiet"
              size="small"
              icon={X}
              aria-label={`Remove ${name}`}
              disabled={items.length === 1}
              onClick={() => onChange(items.toSpliced(index, 1))}
            />
          </li>
        );
      })}
    </ol>
  );
}
