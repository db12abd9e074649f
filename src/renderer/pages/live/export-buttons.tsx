import { Download } from "lucide-react";
import { Button } from "../../components/index.ts";
import { download } from "../../lib/download.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import type { View } from "./view.ts";

const MEDIA_TYPES = { csv: "text/csv", json: "application/json" };

export function ExportButtons({ view }: { view: View }) {
  async function save(format: keyof typeof MEDIA_TYPES) {
    const text = await call("exportRequests", { query: { ...view, format } });
    download(`pith-requests.${format}`, text, MEDIA_TYPES[format]);
  }
  return (["csv", "json"] as const).map((format) => (
    <Button
      key={format}
      variant="quiet"
      size="small"
      icon={Download}
      aria-label={`Export as ${format.toUpperCase()}`}
      onClick={() => attempt(save(format))}
    >
      {format.toUpperCase()}
    </Button>
  ));
}
