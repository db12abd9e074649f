import { useState } from "react";
import type { StyleSummary } from "../../../shared/api/prose.ts";
import type { StyleChoice } from "../../../shared/settings/compression.ts";
import type { Level } from "../../../shared/settings/modes.ts";
import { chosenStyles, selectStyles } from "../../../shared/settings/styles.ts";
import { Banner, Card, Loaded, PageHeader, Segmented, Select, Switch } from "../../components/index.ts";
import { plural } from "../../lib/format.ts";
import { languageOptions } from "../../lib/languages.ts";
import { LEVEL_OPTIONS } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";
import { useQuery } from "../../lib/use-query.ts";
import { ReplyLength } from "./reply-length.tsx";

export default function Styles() {
  const { settings, plan, update } = useSettings();
  const [shown, setShown] = useState<string>();
  const query = useQuery("outputStyles", { query: shown ? { language: shown } : {} }, { on: ["settings", "combos"] });
  const routing = useQuery("listRoutingCombos", undefined, { on: ["routing", "combos", "settings"] }).data;
  const chosen = chosenStyles(settings);
  const choose = (id: string, choice: StyleChoice[]) =>
    update(selectStyles([...chosen.filter((other) => other.id !== id), ...choice]));
  const { enabled, autoDetect } = settings.languageConfig;

  return (
    <>
      <PageHeader
        title="Output styles"
        description="Instructions at the head of the system prompt that ask the model for shorter replies. They are sent with every request, and their tokens count against the saving."
        actions={
          enabled &&
          autoDetect &&
          query.data && (
            <Select
              label="Show the texts in"
              value={shown ?? query.data.language}
              options={languageOptions(query.data.languages)}
              onChange={setShown}
            />
          )
        }
      />
      {plan?.mode === "off" && (
        <Banner tone="warn">
          {settings.enabled ? "The mode is Off" : "Compression is switched off"}, so no style is sent.
        </Banner>
      )}
      {routing?.combos
        .filter(
          (combo) =>
            combo.isActive && combo.plan.styles.some(({ added }) => added) && !plan?.styles.some(({ added }) => added),
        )
        .map(({ id, name }) => (
          <Banner key={id} tone="accent">
            Requests to the <a href="#/routing">routing combo</a> <strong>{name}</strong> also get Terse prose.
          </Banner>
        ))}
      <Banner title="A conversation keeps the styles it began with.">
        A change here applies to new conversations, so that running ones keep their cache.
      </Banner>
      <Loaded query={query}>
        {({ styles, block }) => (
          <>
            {styles.map((style) => (
              <StyleRow
                key={style.id}
                style={style}
                chosenLevel={chosen.findLast(({ id }) => id === style.id)?.level}
                added={plan?.styles.find(({ id, added }) => added && id === style.id)}
                onChange={(level) => choose(style.id, level ? [{ id: style.id, level }] : [])}
              />
            ))}
            {block && !plan?.watchOnly && (
              <Card title="What is sent" description={`${plural(block.tokens, "token")} in every request.`}>
                <pre className="code-block">{block.text}</pre>
              </Card>
            )}
          </>
        )}
      </Loaded>
      <ReplyLength />
    </>
  );
}

interface StyleRowProps {
  style: StyleSummary;
  /** Undefined while the style is off. */
  chosenLevel: Level | undefined;
  /** The running combo adds it, whatever is chosen here. */
  added?: StyleChoice;
  onChange(level: Level | undefined): void;
}

function StyleRow({ style: { name, description, levels }, chosenLevel, added, onChange }: StyleRowProps) {
  const [viewedLevel, setViewedLevel] = useState(chosenLevel ?? "full");
  const level = chosenLevel ?? added?.level ?? viewedLevel;
  const disabled = Boolean(added);
  const comboName = useSettings(({ plan }) => plan?.comboName);
  function pick(next: Level) {
    setViewedLevel(next);
    if (chosenLevel) onChange(next);
  }
  return (
    <Card
      title={name}
      description={description}
      actions={
        <>
          <span className="hint numeric">{plural(levels[level].tokens, "token")}</span>
          <Segmented
            label={`Level of ${name}`}
            value={level}
            options={LEVEL_OPTIONS}
            disabled={disabled}
            onChange={pick}
          />
          <Switch
            label={name}
            checked={Boolean(chosenLevel ?? added)}
            disabled={disabled}
            onChange={(on) => onChange(on ? level : undefined)}
          />
        </>
      }
    >
      {added && (
        <Banner tone="accent">
          The <a href="#/combos">combo</a> <strong>{comboName}</strong> turns this on, as its Terse replies.
        </Banner>
      )}
      <pre className="code-block">{levels[level].text}</pre>
    </Card>
  );
}
