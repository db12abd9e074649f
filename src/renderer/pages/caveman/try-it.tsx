import { useState } from "react";
import { Card, Preview } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";
import { useCavemanIntensity } from "./intensity.ts";

const SAMPLE =
  "Hi! Could you please take a look at `src/cart.ts`? It basically fails due to the fact that the total is rounded " +
  "twice. Make sure that you do not change the public API. Thanks a lot!";

export function TryIt({ reloads }: { reloads: number }) {
  const { settings } = useSettings();
  const { languageConfig } = settings;
  const cavemanConfig = { ...settings.cavemanConfig, intensity: useCavemanIntensity() };
  const [text, setText] = useState(SAMPLE);
  const messages = [{ role: "user", content: text }];
  return (
    <Card title="Try it" description="Your text as a user's message, with the settings and rules below.">
      <textarea
        aria-label="Text to try"
        rows={3}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {text.trim() && (
        <Preview key={reloads} body={{ messages, mode: "standard", config: { cavemanConfig, languageConfig } }} />
      )}
    </Card>
  );
}
