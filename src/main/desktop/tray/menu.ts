import { basename } from "node:path";
import type { MenuItemConstructorOptions as Item } from "electron";
import type { DesktopMessage } from "../../../shared/bridge.ts";
import { type Settings, type SettingsPatch, selectMode } from "../../../shared/settings/compression.ts";
import { agesHistory, MILDEST_FIRST, MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { chosenStyles, selectStyles } from "../../../shared/settings/styles.ts";
import { OUTPUT_STYLE_CATALOG } from "../../compression/styles/catalog.ts";
import { limitLines } from "./limits.ts";
import type { Snapshot } from "./snapshot.ts";
import { overridesOf, statusOf, type TrayState, todayLines } from "./summary.ts";

const MAX_LISTED = 4;

export interface TrayActions {
  change(patch: SettingsPatch): void;
  open(route?: string): void;
  markSeen(messageId: string): void;
  copyAddress(): void;
  retryGateway(): void;
  setStartAtLogin(on: boolean): void;
  quit(): void;
  stay(): void;
}

const SEPARATOR: Item = { type: "separator" };
const note = (label: string): Item => ({ label, enabled: false });
const tick = (label: string, checked: boolean, set: (on: boolean) => void): Item => ({
  label,
  type: "checkbox",
  checked,
  click: () => set(!checked),
});

/** A single & marks a shortcut key, and users' names may hold one. */
const literal = (text: string) => text.replaceAll("&", "&&");

export function trayMenu(state: TrayState, actions: TrayActions): Item[] {
  const { desktop, snapshot, quittingWhenIdle } = state;
  const sections = [
    snapshot ? limitLines(snapshot, Date.now()).map((line) => note(line)) : [],
    [note(literal(statusOf(state).text)), ...(snapshot ? todayLines(snapshot).map((line) => note(line)) : [])],
    desktop.problem ? problemItems(desktop.problem, actions) : [],
    desktop.messages.map((message) => messageItem(message, actions)),
    snapshot ? modeItems(snapshot, actions) : [],
    snapshot ? optionItems(snapshot, actions) : [],
    snapshot ? trustItems(snapshot, actions) : [],
    [
      { label: "Copy gateway address", click: () => actions.copyAddress() },
      { label: "Open dashboard", click: () => actions.open() },
      tick("Start at login", desktop.startAtLogin, actions.setStartAtLogin),
    ],
    [
      ...(quittingWhenIdle ? [{ label: "Keep running", click: () => actions.stay() }] : []),
      { label: quittingWhenIdle ? "Quit now" : "Quit Pith", accelerator: "CmdOrCtrl+Q", click: () => actions.quit() },
    ],
  ];
  return sections.flatMap((items) => (items.length ? [SEPARATOR, ...items] : [])).slice(1);
}

/** A line for each sentence, since menus do not wrap. */
const notes = (text: string): Item[] =>
  literal(text)
    .split(/(?<=\.) /)
    .map(note);

function problemItems(problem: string, actions: TrayActions): Item[] {
  return [...notes(problem), { label: "Start the gateway", click: () => actions.retryGateway() }];
}

function messageItem({ id, title, body, route }: DesktopMessage, actions: TrayActions): Item {
  function close(goTo?: string) {
    if (goTo) actions.open(goTo);
    actions.markSeen(id);
  }
  const open = route ? [{ label: "Open", click: () => close(route) }] : [];
  return { label: literal(title), submenu: [...notes(body), ...open, { label: "Dismiss", click: () => close() }] };
}

function modeItems(snapshot: Snapshot, actions: TrayActions): Item[] {
  const selection = snapshot.plan;
  const modes = MILDEST_FIRST.map(
    (mode): Item => ({
      label: mode === "off" ? "Off (keeps forwarding)" : MODE_GUIDE[mode].label,
      toolTip: MODE_GUIDE[mode].does,
      type: "radio",
      checked: mode === selection.picked,
      click: () => actions.change(selectMode(mode)),
    }),
  );
  // Electron ticks the first item of a radio group that has no tick.
  const other: Item[] = selection.picked ? [] : [{ label: literal(selection.label), type: "radio", checked: true }];
  const overrides = overridesOf(snapshot).map((text) => note(`Override: ${literal(text)}`));
  const listed =
    overrides.length > MAX_LISTED ? [{ label: `${overrides.length} overrides`, submenu: overrides }] : overrides;
  return [...modes, ...other, ...listed];
}

function optionItems(snapshot: Snapshot, actions: TrayActions): Item[] {
  const { settings } = snapshot;
  const { ageCachedHistory } = settings.cacheAware;
  const aging = tick("Age cached history", ageCachedHistory, (on) =>
    actions.change({ cacheAware: { ageCachedHistory: on } }),
  );
  return [
    ...(agesHistory(snapshot.plan.mode) ? [aging] : []),
    tick("Watch only", settings.watchOnly, (watchOnly) => actions.change({ watchOnly })),
    ...(snapshot.combos.length ? [comboItem(snapshot, actions)] : []),
    stylesItem(settings, actions),
  ];
}

function comboItem({ settings, combos }: Snapshot, actions: TrayActions): Item {
  const active = combos.find(({ id }) => id === settings.activeComboId);
  const choice = (label: string, checked: boolean, patch: SettingsPatch): Item => ({
    label: literal(label),
    type: "radio",
    checked,
    click: () => actions.change(patch),
  });
  return {
    label: `Combo: ${literal(active?.name ?? "none")}`,
    submenu: [
      choice("None", !active, { activeComboId: null }),
      ...combos.map(({ id, name }) => choice(name, id === active?.id, { enabled: true, activeComboId: id })),
    ],
  };
}

function stylesItem(settings: Settings, actions: TrayActions): Item {
  const chosen = chosenStyles(settings);
  const isChosen = (style: string) => chosen.some(({ id }) => id === style);
  const { enabled, defaultLanguage } = settings.languageConfig;
  const offered = OUTPUT_STYLE_CATALOG.filter(
    ({ id, onlyFor }) => !onlyFor || (enabled && onlyFor === defaultLanguage) || isChosen(id),
  );
  const ticks = offered.map((style) =>
    tick(style.name, isChosen(style.id), (on) =>
      actions.change(
        selectStyles(on ? [...chosen, { id: style.id, level: "full" }] : chosen.filter(({ id }) => id !== style.id)),
      ),
    ),
  );
  const count = ticks.filter(({ checked }) => checked).length;
  return {
    label: `Output styles: ${count || "none"}`,
    submenu: [...ticks, SEPARATOR, note("A conversation keeps the styles it began with")],
  };
}

function trustItems({ pendingTrust }: Snapshot, actions: TrayActions): Item[] {
  const projects = [...new Set(pendingTrust.map(({ project }) => project))];
  const names = projects.length > MAX_LISTED ? [`${projects.length} projects`] : projects.map((path) => basename(path));
  return names.map((name) => ({
    label: `Review the filters of ${literal(name)}…`,
    click: () => actions.open("/filters"),
  }));
}
