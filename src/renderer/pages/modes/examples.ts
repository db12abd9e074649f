/** A short run goes as it came, and would show nothing. */
const PASSING = Array.from({ length: 99 }, (_, at) => `tests/test_cart.py::test_total[${at + 1}] PASSED [${at + 1}%]`);

const TEST_OUTPUT = `=================== test session starts ====================
platform linux -- Python 3.12.4, pytest-8.3.2, pluggy-1.5.0
collected 100 items

${PASSING.join("\n")}
tests/test_tax.py::test_rounds_half_up FAILED [100%]

========================= FAILURES =========================
___________________ test_rounds_half_up ____________________

    def test_rounds_half_up():
>       assert tax(250, rate=0.05) == 13
E       assert 12 == 13

tests/test_tax.py:31: AssertionError
=============== 1 failed, 99 passed in 0.21s ================
`;

const COMMAND = "pytest -v";

const PROSE =
  "Hi there! I was wondering if you could please take a look at `src/tax.py`, because I think that the rounding is " +
  "basically wrong. In order to fix it, it is important to note that we really need to round half up. Thanks so much!";

const REQUEST = {
  model: "claude-sonnet-4-5",
  max_tokens: 1024,
  messages: [
    { role: "user", content: PROSE },
    { role: "assistant", content: [{ type: "tool_use", id: "toolu_1", name: "Bash", input: { command: COMMAND } }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "toolu_1", content: TEST_OUTPUT }] },
  ],
};

/** What the playground starts with. */
export const EXAMPLES = {
  command: COMMAND,
  tool: TEST_OUTPUT,
  user: PROSE,
  request: JSON.stringify(REQUEST, null, 2),
};
