import { pick } from "es-toolkit";
import { ApiError, invalidFields } from "../../../shared/api/errors.ts";
import { routingEndpoints as endpoints } from "../../../shared/api/routing.ts";
import { type RoutingCombo, type RoutingFields, routingFieldsSchema } from "../../../shared/routing-combo.ts";
import { type RoutingParts, viewOf } from "../../routing/combo-view.ts";
import { testConnection } from "../../routing/connection-test.ts";
import { overrideIn } from "../../routing/override.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

function refuseIfUsed(name: string, users: string[]): void {
  if (!users.length) return;
  throw new ApiError(409, `"${name}" is a target of the routing combo ${users.map((user) => `"${user}"`).join(", ")}.`);
}

const needsToken = (what: string) =>
  new ApiError(
    401,
    `${what} decides where keys are used, so it needs the token in the data directory, as a bearer header.`,
  );

export function serveProviders(
  api: Api,
  { events, providers, routing, upstream }: Pick<Services, "events" | "providers" | "routing" | "upstream">,
): void {
  function announced<Result>(result: Result): Result {
    events.changed("routing");
    return result;
  }
  api.serve(endpoints.listProviders, () => ({ providers: providers.all() }));
  api.serve(endpoints.createProvider, ({ body }) => announced(providers.create(body)));
  api.serve(endpoints.updateProvider, ({ params, body }) => announced(providers.update(params.id, body)));
  api.serve(endpoints.deleteProvider, ({ params }) => {
    const { id } = providers.editable(params.id);
    refuseIfUsed(
      id,
      routing.using((target) => target.kind === "model" && target.providerId === id),
    );
    providers.delete(id);
    return announced({ ok: true } as const);
  });
  api.serve(endpoints.testProvider, async ({ params: { id } }) => ({
    results: await testConnection(upstream, providers.get(id), providers.keyOf(id)),
  }));
}

/** Others are dropped, so that a combo that was read can be sent back. */
function knownFieldsOf(given: RoutingFields): RoutingFields {
  const fields = pick(given, routingFieldsSchema.keyof().options);
  if (Object.keys(fields).length) return fields;
  const unknown = Object.keys(given).map((field) => ({ field, message: "unknown key" }));
  throw invalidFields(unknown.length ? unknown : [{ field: "", message: "no field was given" }]);
}

export function serveRoutingCombos(
  api: Api,
  parts: RoutingParts & Pick<Services, "events" | "log" | "settings">,
): void {
  const { routing, combos, events, log, settings } = parts;
  const view = (combo: RoutingCombo) => viewOf(combo, parts, settings.compression);
  function saved(combo: RoutingCombo) {
    const shown = view(combo);
    for (const warning of shown.warnings) log.warn({ combo: combo.name }, warning);
    events.changed("routing");
    return shown;
  }

  api.serve(endpoints.listRoutingCombos, () => ({ combos: routing.all().map(view) }));
  api.serve(endpoints.getRoutingCombo, ({ params }) => view(routing.get(params.id)));
  api.serve(endpoints.createRoutingCombo, ({ body }, { authorized }) => {
    if (body.models?.length && !authorized) throw needsToken("Giving a combo targets");
    return saved(routing.create(body));
  });
  api.serve(endpoints.updateRoutingCombo, ({ params, body: given }, caller) => {
    const current = routing.get(params.id);
    const body = knownFieldsOf(given);
    const { name = current.name, isActive = current.isActive, models } = body;
    const compressionOverride = overrideIn(body);
    const reroutes = models || name !== current.name || isActive !== current.isActive;
    if (reroutes && !caller.authorized) throw needsToken("Changing name, models or isActive");
    const combo = routing.update(current, body);
    if (name !== current.name) combos.assignments.pin(current);
    // The entry in the settings would otherwise show through a cleared override, or be lost with the old name.
    const { comboOverrides } = settings.compression;
    if (Object.hasOwn(comboOverrides, current.name) && (compressionOverride !== undefined || name !== current.name)) {
      const kept = compressionOverride === undefined ? comboOverrides[current.name] : null;
      settings.update({ comboOverrides: { [current.name]: null, [name]: kept } }, caller);
    }
    return saved(combo);
  });
  api.serve(endpoints.deleteRoutingCombo, ({ params }) => {
    const combo = routing.get(params.id);
    refuseIfUsed(combo.name, view(combo).usedBy);
    routing.delete(combo.id);
    combos.assignments.release(combo);
    events.changed("routing");
    return { success: true } as const;
  });
}
