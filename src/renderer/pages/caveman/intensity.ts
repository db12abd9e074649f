import { useSettings } from "../../lib/settings.ts";

/** The saved one, unless the running pipeline's step has its own. */
export const useCavemanIntensity = () =>
  useSettings(({ settings, plan }) => (plan?.caveman?.fixed ? plan.caveman : settings.cavemanConfig).intensity);
