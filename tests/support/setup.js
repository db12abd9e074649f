import { beforeEach } from "vitest";
import { clearOfMidnight } from "./midnight.js";

beforeEach(clearOfMidnight);
