import "./modes.css";
import { PageHeader } from "../../components/index.ts";
import { ModePicker } from "./mode-picker.tsx";

export function Modes() {
  return (
    <>
      <PageHeader
        title="Modes"
        description="How hard Pith shortens. A change applies to new text only, so it costs no cache."
      />
      <ModePicker />
    </>
  );
}
