import { comboEndpoints as endpoints } from "../../../shared/api/combos.ts";
import { ApiError } from "../../../shared/api/errors.ts";
import type { CompressionCombo } from "../../../shared/combo.ts";
import type { Core } from "../core.ts";
import { Assignments, type RoutingName } from "./assignments.ts";
import { defaultPlanOf } from "./default-plan.ts";
import { ComboLibrary } from "./library.ts";

export interface Combos {
  all(): readonly CompressionCombo[];
  /** The compression combo assigned to a routing combo, by that combo's id or name. */
  assignedTo(routingCombo: RoutingName): CompressionCombo | undefined;
  assignments: Assignments;
}

export function mountCombos({ api, db, events, settings }: Core): Combos {
  const library = new ComboLibrary(db);
  const assignments = new Assignments(db);
  function announced<Result>(result: Result): Result {
    events.changed("combos");
    return result;
  }

  function usesOf({ id }: CompressionCombo): string[] {
    const { activeComboId, compressionComboId } = settings.compression;
    return [
      ...(activeComboId === id ? ["it is the active combo"] : []),
      ...(compressionComboId === id ? ["the setting compressionComboId names it"] : []),
      ...assignments
        .of(id)
        .map(({ routingComboId }) => `the routing combo "${assignments.resolve(routingComboId).name}" runs it`),
    ];
  }

  api.serve(endpoints.listCombos, () => ({ combos: library.all() }));
  api.serve(endpoints.getCombo, ({ params }) => library.get(params.id));
  api.serve(endpoints.createCombo, ({ body }) => announced(library.create(body)));
  api.serve(endpoints.updateCombo, ({ params, body }) => announced(library.update(params.id, body)));
  api.serve(endpoints.deleteCombo, ({ params }) => {
    const combo = library.get(params.id);
    // OmniRoute's status for this.
    if (combo.isDefault)
      throw new ApiError(404, `"${combo.name}" is the default combo. Make another the default first.`);
    const uses = usesOf(combo);
    if (uses.length) throw new ApiError(409, `"${combo.name}" is in use: ${uses.join("; ")}.`);
    library.delete(combo.id);
    return announced({ ok: true } as const);
  });

  api.serve(endpoints.getAssignments, ({ params }) => ({ assignments: assignments.of(library.get(params.id).id) }));
  api.serve(endpoints.putAssignments, ({ params, body }) => {
    assignments.replace(library.get(params.id).id, body.routingComboIds);
    return announced({ assignments: assignments.of(params.id) });
  });

  api.serve(endpoints.getDefaultPlan, () => ({ ...defaultPlanOf(settings.compression), derived: true }) as const);
  api.app.route({
    method: ["PUT", "POST"],
    url: endpoints.getDefaultPlan.path,
    handler() {
      throw new ApiError(410, "The default plan follows the settings. Change defaultMode or engines there.");
    },
  });

  return {
    all: () => library.all(),
    assignedTo(routingCombo) {
      const assignment = assignments.to(routingCombo);
      return assignment && library.get(assignment.compressionComboId);
    },
    assignments,
  };
}
