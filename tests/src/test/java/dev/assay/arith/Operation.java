package dev.assay.arith;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One instruction on the operands {@code %a}, {@code %b} and {@code %c}, as IR text.
 *
 * @param poisonRule IR that computes the LangRef's condition for poison into {@code %p} from the
 *     operands alone, lane by lane; empty if the result is never poison
 */
record Operation(String result, List<String> operands, String instruction, String poisonRule) {
  static final List<String> NAMES = List.of("%a", "%b", "%c");

  static Operation of(String result, String instruction, String... operands) {
    return new Operation(result, List.of(operands), instruction, "");
  }

  /** {@code immediates} follow the operands. */
  static Operation intrinsic(String result, String name, String immediates, String... operands) {
    Operation shape = of(result, "", operands);
    return of(
        result,
        "call %s @llvm.%s(%s%s)".formatted(result, name, shape.parameters(), immediates),
        operands);
  }

  Operation poisonWhen(String... lines) {
    return new Operation(result, operands, instruction, String.join("\n", lines));
  }

  String parameters() {
    return IntStream.range(0, operands.size())
        .mapToObj(i -> operands.get(i) + " " + NAMES.get(i))
        .collect(Collectors.joining(", "));
  }

  String asFunction(String name) {
    return "define %s @%s(%s) {\n%%r = %s\nret %s %%r\n}\n"
        .formatted(result, name, parameters(), instruction, result);
  }

  @Override
  public String toString() {
    return instruction;
  }
}
