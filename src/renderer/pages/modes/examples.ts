const TEST_OUTPUT = `=================== test session starts ====================
platform linux -- Python 3.12.4, pytest-8.3.2, pluggy-1.5.0
collected 9 items

tests/test_cart.py::test_starts_empty PASSED         [ 11%]
tests/test_cart.py::test_adds_an_item PASSED         [ 22%]
tests/test_cart.py::test_merges_equal_items PASSED   [ 33%]
tests/test_cart.py::test_removes_an_item PASSED      [ 44%]
tests/test_cart.py::test_keeps_the_order PASSED      [ 55%]
tests/test_tax.py::test_standard_rate PASSED         [ 66%]
tests/test_tax.py::test_reduced_rate PASSED          [ 77%]
tests/test_tax.py::test_exempt_goods PASSED          [ 88%]
tests/test_tax.py::test_rounds_half_up FAILED        [100%]

========================= FAILURES =========================
___________________ test_rounds_half_up ____________________

    def test_rounds_half_up():
>       assert tax(250, rate=0.05) == 13
E       assert 12 == 13

tests/test_tax.py:31: AssertionError
=============== 1 failed, 8 passed in 0.21s ================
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
