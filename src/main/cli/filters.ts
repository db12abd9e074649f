import type { Command } from "commander";

export function addFilters(_program: Command): void {}
