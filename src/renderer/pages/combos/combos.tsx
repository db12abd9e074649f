import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import type { CompressionCombo } from "../../../shared/combo.ts";
import {
  Badge,
  Banner,
  Button,
  Card,
  DeleteButton,
  Loaded,
  PageHeader,
  SettingRow,
  Switch,
} from "../../components/index.ts";
import { call } from "../../lib/gateway.ts";
import { useSettings } from "../../lib/settings.ts";
import { useQuery } from "../../lib/use-query.ts";
import { AssignList } from "./assign-list.tsx";
import { ComboDialog } from "./combo-dialog.tsx";
import { describePipeline } from "./pipeline-editor.tsx";
import { StackedPipeline } from "./stacked-pipeline.tsx";
import { TryOnRequest } from "./try-on-request.tsx";

export default function Combos() {
  const query = useQuery("listCombos", undefined, { on: ["combos", "settings", "routing"] });
  const { settings, update } = useSettings();
  const [creating, setCreating] = useState(false);
  const { activeComboId } = settings;
  return (
    <>
      <PageHeader
        title="Combos"
        description="Named pipelines of engines. Make one the active combo, or assign it to a routing combo."
        actions={
          <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
            New combo
          </Button>
        }
      />
      {creating && <ComboDialog onClose={() => setCreating(false)} />}
      <Loaded query={query}>
        {({ combos, uses }) => (
          <>
            {activeComboId && !combos.some(({ id }) => id === activeComboId) && (
              <Banner tone="warn" actions={<Button onClick={() => update({ activeComboId: null })}>Clear</Button>}>
                The active combo “{activeComboId}” names no combo here, so the mode decides.
              </Banner>
            )}
            <Card
              title="Compression combos"
              description={
                <>
                  The active combo outranks the mode. One request can name any combo in the header{" "}
                  <code>x-omniroute-compression</code>.
                </>
              }
            >
              {combos.map((combo) => (
                <ComboRow key={combo.id} combo={combo} uses={uses[combo.id]} />
              ))}
            </Card>
            <StackedPipeline />
            <AssignList combos={combos} />
            <TryOnRequest combos={combos} />
          </>
        )}
      </Loaded>
    </>
  );
}

function ComboRow({ combo, uses }: { combo: CompressionCombo; uses?: string[] }) {
  const { settings, update } = useSettings();
  const [editing, setEditing] = useState(false);
  const { id, name, isDefault } = combo;
  const active = settings.activeComboId === id;
  return (
    <SettingRow label={name} hint={[describePipeline(combo.pipeline), combo.description].filter(Boolean).join(" · ")}>
      {combo.outputMode && <Badge title="When it runs as the default or for a routing combo">Terse replies</Badge>}
      {isDefault && <Badge>Default</Badge>}
      {active && <Badge tone="accent">Active</Badge>}
      <Switch
        label={`Use ${name} as the active combo`}
        title="Use as the active combo"
        checked={active}
        onChange={(on) => update(on ? { enabled: true, activeComboId: id } : { activeComboId: null })}
      />
      <Button variant="quiet" icon={Pencil} aria-label={`Edit ${name}`} onClick={() => setEditing(true)} />
      <DeleteButton
        name={name}
        disabled={isDefault}
        uses={uses}
        onDelete={() => call("deleteCombo", { params: { id } })}
      >
        Requests that name it in their header will get the usual plan.
      </DeleteButton>
      {editing && <ComboDialog combo={combo} onClose={() => setEditing(false)} />}
    </SettingRow>
  );
}
