package dev.assay.analysis.scev;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Writes expressions in ordinary notation: {@code 4 * %n - 1}, {@code {0,+,1}<%loop>}. */
final class ScevWriter {
  private ScevWriter() {}

  static String write(Scev scev) {
    return switch (scev) {
      case Scev.Const constant ->
          (constant.value().width() == 1
                  ? constant.value().unsignedValue()
                  : constant.value().signedValue())
              .toString();
      case Scev.Unknown unknown -> unknown.value().reference();
      case Scev.Conversion cast ->
          cast.op().keyword() + "(" + write(cast.operand()) + " to " + cast.type() + ")";
      case Scev.Add sum -> sum(sum);
      case Scev.Mul product -> isNegative(product) ? "-" + magnitude(product) : magnitude(product);
      case Scev.UDiv quotient -> factor(quotient.dividend()) + " /u " + factor(quotient.divisor());
      case Scev.MinMax choice -> choice.kind() + "(" + join(choice.operands(), ", ") + ")";
      case Scev.AddRec recurrence ->
          "{" + join(recurrence.operands(), ",+,") + "}<" + recurrence.loop() + ">";
    };
  }

  private static String sum(Scev.Add sum) {
    List<Scev> terms = new ArrayList<>(sum.operands());
    terms.sort(
        Comparator.comparingInt(
            term ->
                term.isPointer()
                    ? 0
                    : (isNegative(term) ? 3 : 1) + (term instanceof Scev.Const ? 1 : 0)));
    StringBuilder text = new StringBuilder(write(terms.getFirst()));
    for (Scev term : terms.subList(1, terms.size())) {
      text.append(isNegative(term) ? " - " : " + ").append(magnitude(term));
    }
    return text.toString();
  }

  private static boolean isNegative(Scev term) {
    Scev lead = term instanceof Scev.Mul ? term.operands().getFirst() : term;
    return lead instanceof Scev.Const constant && constant.value().isNegative();
  }

  private static String magnitude(Scev term) {
    if (term instanceof Scev.Const constant) {
      return constant.value().signedValue().abs().toString();
    }
    if (!(term instanceof Scev.Mul)) {
      return write(term);
    }
    return term.operands().stream()
        .map(part -> part instanceof Scev.Const ? magnitude(part) : factor(part))
        .filter(text -> !text.equals("1"))
        .collect(Collectors.joining(" * "));
  }

  private static String factor(Scev scev) {
    boolean compound =
        scev instanceof Scev.Add || scev instanceof Scev.Mul || scev instanceof Scev.UDiv;
    return compound ? "(" + write(scev) + ")" : write(scev);
  }

  private static String join(List<Scev> operands, String separator) {
    return operands.stream().map(ScevWriter::write).collect(Collectors.joining(separator));
  }
}
