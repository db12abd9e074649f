import { Route } from "lucide-react";
import type { CompressionCombo } from "../../../shared/combo.ts";
import { Card, EmptyState, Loaded, Table } from "../../components/index.ts";
import { useQuery } from "../../lib/use-query.ts";
import { AssignedCombo, ModeOverride } from "../routing/overrides.tsx";

export function AssignList({ combos }: { combos: readonly CompressionCombo[] }) {
  const routing = useQuery("listRoutingCombos", undefined, { on: ["routing", "combos", "settings"] });
  const empty = (
    <EmptyState icon={Route} title="No routing combos yet">
      Create one under <a href="#/routing">Routing</a> to give some models a pipeline of their own.
    </EmptyState>
  );
  return (
    <Card
      flush
      title="Assign to routing"
      description="An assigned combo outranks the mode override, and both outrank the active combo."
    >
      <Loaded query={routing}>
        {(data) => (
          <Table
            label="Assign to routing"
            rows={data.combos}
            rowKey={({ id }) => id}
            empty={empty}
            columns={[
              { header: "Routing combo", cell: ({ name }) => <span className="strong">{name}</span> },
              { header: "Compression combo", cell: (row) => <AssignedCombo routing={row} combos={combos} /> },
              { header: "Mode override", cell: (row) => <ModeOverride routing={row} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
