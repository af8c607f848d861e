package dev.assay.audit.calibrate;

import dev.assay.audit.llvm.MachineFunction;
import dev.assay.target.PriceKey;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A tiny function whose machine code shows the price of one operation.
 *
 * @param signature the IR after {@code define}, with {@code @probe} for the name, up to the body
 * @param baseline an operation that the function cannot do without, and whose price is taken off
 */
record Probe(PriceKey key, String signature, String body, Part part, @Nullable PriceKey baseline) {
  /** Copies between registers of one file, which only the calling convention asks for. */
  private static final Pattern MOVE =
      Pattern.compile(
          "(?:mov[bwlq]\\s+%\\w+, %\\w+|v?mov(?:ap[sd]|dqa)\\s+%\\w+,"
              + " %\\w+|(?:f?mov|mv|fmv\\.[sd]|vmov\\.f(?:32|64))\\s+([a-z]+)\\d+(?:\\.\\w+)?,"
              + " \\1\\d+(?:\\.\\w+)?|vorr\\s+\\w+, (\\w+), \\2|vzeroupper)");

  private static final Pattern CALL = Pattern.compile("(?:callq?|blx?|jal)\\s.*");
  private static final Pattern FRAME = Pattern.compile("v?(?:push|pop).*|.*\\b(?:r?sp)\\b.*");

  /** Which of the function's instructions are the operation. */
  enum Part {
    /** All but the return and the copies. */
    BODY,
    /** The entry block, up to its branch. */
    CONDITION,
    FIRST,
    LAST_OF_ENTRY,
    CALL
  }

  Probe(PriceKey key, String signature, String body) {
    this(key, signature, body, Part.BODY, null);
  }

  Probe reading(Part other) {
    return new Probe(key, signature, body, other, baseline);
  }

  Probe beyond(PriceKey other) {
    return new Probe(key, signature, body, part, other);
  }

  String definition(String name) {
    return "define "
        + signature.replace("@probe", name)
        + " nounwind \"disable-tail-calls\"=\"true\" {\n"
        + body
        + "\n}\n";
  }

  static boolean isCall(String instruction) {
    return CALL.matcher(instruction).matches();
  }

  List<String> instructionsIn(MachineFunction function) {
    List<String> entry = function.blocks().getFirst().instructions();
    List<String> chosen =
        switch (part) {
          case BODY -> body(function.blocks());
          case CONDITION -> withoutMoves(entry.subList(0, entry.size() - 1));
          case FIRST ->
              List.of(
                  function.blocks().stream()
                      .flatMap(block -> block.instructions().stream())
                      .findFirst()
                      .orElseThrow());
          case LAST_OF_ENTRY -> List.of(entry.getLast());
          case CALL -> entry.stream().filter(Probe::isCall).toList();
        };
    return chosen.stream().anyMatch(Probe::isCall)
        ? chosen.stream().filter(FRAME.asMatchPredicate().negate()).toList()
        : chosen;
  }

  private static List<String> body(List<MachineFunction.Block> blocks) {
    List<String> all = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      // A copy that a branch can skip is how some targets select.
      boolean conditional = i > 0 && i < blocks.size() - 1;
      all.addAll(
          conditional ? blocks.get(i).instructions() : withoutMoves(blocks.get(i).instructions()));
    }
    return all.subList(0, all.size() - 1);
  }

  private static List<String> withoutMoves(List<String> instructions) {
    return instructions.stream().filter(MOVE.asMatchPredicate().negate()).toList();
  }
}
