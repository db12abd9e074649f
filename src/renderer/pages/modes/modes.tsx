import "./modes.css";
import { Banner, PageHeader, Switch } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";
import { ModePicker } from "./mode-picker.tsx";
import { NeverShortenList } from "./never-shorten-list.tsx";
import { Overrides } from "./overrides.tsx";
import { Playground } from "./playground.tsx";
import { Tuning } from "./tuning.tsx";

export default function Modes() {
  const { settings, update } = useSettings();
  return (
    <>
      <PageHeader
        title="Modes"
        description="How hard Pith shortens. What a conversation has already sent stays as it was sent."
        actions={
          <>
            <span className="strong">Compression</span>
            <Switch label="Compression" checked={settings.enabled} onChange={(enabled) => update({ enabled })} />
          </>
        }
      />
      {settings.enabled ? (
        <Overrides />
      ) : (
        <Banner title="Compression is off.">Requests go out as the agent wrote them. Pick a mode to turn it on.</Banner>
      )}
      <ModePicker />
      <Tuning />
      <Playground />
      <NeverShortenList />
    </>
  );
}
