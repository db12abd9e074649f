import { expect, test } from "vitest";
import { startPith } from "../../support/gateway.js";

const COMBOS = "/api/context/combos";
const answer = async (response) => ({ status: response.status, ...(await response.json()) });
const namesIn = async ({ client }) => (await client.call("listCombos")).combos.map(({ name }) => name);

test("two combos are shipped, and one that is deleted stays deleted", async () => {
  const pith = await startPith();
  expect(await namesIn(pith)).toEqual(["Standard Savings", "coding-agent-stack"]);
  expect(await answer(await pith.fetch("DELETE", `${COMBOS}/coding-agent-stack`))).toEqual({ status: 200, ok: true });
  await pith.restart();
  expect(await namesIn(pith)).toEqual(["Standard Savings"]);
});

test("a combo needs only a name and no token, and an update changes only what it names", async () => {
  const pith = await startPith();
  const { status, ...created } = await answer(await pith.fetch("POST", COMBOS, { name: " Mine ", outputMode: true }));
  expect(status).toBe(201);
  expect(created).toMatchObject({ name: "Mine", pipeline: [{ engine: "rtk" }, { engine: "caveman" }] });
  await pith.fetch("PUT", `${COMBOS}/${created.id}`, { pipeline: [{ engine: "lite" }] });
  await pith.restart();
  expect(await pith.client.call("getCombo", { params: { id: created.id } })).toEqual({
    ...created,
    pipeline: [{ engine: "lite" }],
    updatedAt: expect.any(String),
  });
});

test.each([
  ["name", { name: "STANDARD savings" }],
  ["name", { name: "Off" }],
  ["name", {}],
  ["id", { name: "x", id: "coding-agent-stack" }],
  ["pipeline", { name: "x", pipeline: [] }],
  ["pipeline.1.engine", { name: "x", pipeline: [{ engine: "rtk" }, { engine: "zip" }] }],
  ["pipeline.0.intensity", { name: "x", pipeline: [{ engine: "rtk", intensity: "full" }] }],
  ["languagePacks", { name: "x", languagePacks: ["es", "klingon"] }],
  ["colour", { name: "x", colour: "red" }],
])("a bad %s is a 400 that names it: %j", async (field, body) => {
  const pith = await startPith();
  await expect(pith.client.call("createCombo", { body })).rejects.toMatchObject({ status: 400, details: [{ field }] });
  expect(await namesIn(pith)).toHaveLength(2);
});

test("there is always exactly one default", async () => {
  const pith = await startPith();
  const { call } = pith.client;
  const params = { id: "coding-agent-stack" };
  await call("updateCombo", { params, body: { isDefault: true } });
  expect((await call("listCombos")).combos).toMatchObject([{ ...params, isDefault: true }, { isDefault: false }]);
  await expect(call("updateCombo", { params, body: { isDefault: false } })).rejects.toMatchObject({ status: 400 });
  await expect(call("deleteCombo", { params })).rejects.toThrow("is the default combo");
});

test("deleting a combo that is in use says where", async () => {
  const { client } = await startPith({ settings: { activeComboId: "coding-agent-stack" } });
  const params = { id: "coding-agent-stack" };
  await client.call("putAssignments", { params, body: { routingComboIds: ["nightly"] } });
  await expect(client.call("deleteCombo", { params })).rejects.toMatchObject({
    status: 409,
    message: '"coding-agent-stack" is in use: it is the active combo; the routing combo "nightly" runs it.',
  });
});

test("assigning replaces the list, and takes a routing combo from its former owner", async () => {
  const { client } = await startPith();
  const assign = (id, routingComboIds) => client.call("putAssignments", { params: { id }, body: { routingComboIds } });
  await assign("default-caveman", ["a", "b"]);
  await assign("default-caveman", ["b", "c", "c"]);
  await assign("coding-agent-stack", ["b"]);
  const { assignments } = await client.call("getAssignments", { params: { id: "default-caveman" } });
  expect(assignments).toMatchObject([{ compressionComboId: "default-caveman", routingComboId: "c" }]);
  await expect(assign("missing", ["c"])).rejects.toMatchObject({ status: 404 });
});

test("settings whose active combo does not exist here still load", async () => {
  const pith = await startPith({ settings: { activeComboId: "from-elsewhere" } });
  await pith.restart();
  expect(await pith.client.call("getSettings")).toMatchObject({ activeComboId: "from-elsewhere" });
});

test("the default plan follows the engines", async () => {
  const pith = await startPith();
  expect(await pith.client.call("getPlan", { query: {} })).toMatchObject({ mode: "balanced", source: "default" });
  await pith.configure({ engines: { caveman: { enabled: true }, rtk: { enabled: true, level: "minimal" } } });
  expect(await pith.client.call("getPlan", { query: {} })).toMatchObject({
    mode: "stacked",
    pipeline: [{ engine: "rtk", intensity: "minimal" }, { engine: "caveman" }],
  });
});

test.each([
  ["utf8", "Журналы"],
  ["latin1", "Économie"],
])("the header chooses a combo by a name sent as %s", async (encoding, name) => {
  const pith = await startPith();
  await pith.client.call("createCombo", { body: { name } });
  const header = { "x-omniroute-compression": Buffer.from(name, encoding).toString("latin1") };
  const { headers } = await pith.send("/v1/messages", { messages: [{ role: "user", content: "Hello" }] }, header);
  expect(headers.get("x-omniroute-compression")).toBe("stacked; source=request-header");
});

test("an active combo that does not exist is named in a warning", async () => {
  const { warnings } = await (await startPith()).configure({ activeComboId: "gone" });
  expect(warnings).toEqual([expect.stringContaining('"gone"')]);
});
