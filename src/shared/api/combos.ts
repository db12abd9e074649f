import { z } from "zod";
import { assignmentSchema, comboFieldsSchema, compressionComboSchema } from "../combo.ts";
import { endpoint } from "./endpoint.ts";

const list = { path: "/api/context/combos", access: "open" } as const;
const one = { path: "/api/context/combos/:id", access: "open", params: z.object({ id: z.string() }) } as const;
const assignments = {
  ...one,
  path: "/api/context/combos/:id/assignments",
  response: z.object({ assignments: z.array(assignmentSchema) }),
} as const;

export const comboEndpoints = {
  listCombos: endpoint({
    ...list,
    method: "GET",
    summary: "The compression combos: the default first, then by name",
    response: z.object({
      combos: z.array(compressionComboSchema),
      /** By id, why a combo cannot be deleted. */
      uses: z.record(z.string(), z.array(z.string())),
    }),
  }),
  createCombo: endpoint({
    ...list,
    method: "POST",
    summary: "Create a compression combo",
    status: 201,
    body: compressionComboSchema.omit({ createdAt: true, updatedAt: true }).partial().required({ name: true }),
    response: compressionComboSchema,
  }),
  getCombo: endpoint({ ...one, method: "GET", summary: "One compression combo", response: compressionComboSchema }),
  updateCombo: endpoint({
    ...one,
    method: "PUT",
    summary: "Change the given fields of a compression combo",
    body: comboFieldsSchema.partial(),
    response: compressionComboSchema,
  }),
  deleteCombo: endpoint({
    ...one,
    method: "DELETE",
    summary: "Delete a compression combo that nothing uses",
    response: z.object({ ok: z.literal(true) }),
  }),
  getAssignments: endpoint({ ...assignments, method: "GET", summary: "The routing combos that run this combo" }),
  putAssignments: endpoint({
    ...assignments,
    method: "PUT",
    summary: "Replace the routing combos that run this combo, taking them from any other",
    body: z.strictObject({ routingComboIds: z.array(z.string().trim().min(1).max(100)).max(1000) }),
  }),
};
