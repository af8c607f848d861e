package dev.assay.pipeline;

import dev.assay.pass.Pass;
import dev.assay.source.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Reads the text of {@code --passes}. Every pass here runs on functions, so LLVM's adaptors, as in
 * {@code function(loop(indvars))}, only group, and requests for analyses are dropped.
 */
public final class PassList {
  private static final Set<String> ADAPTORS =
      Set.of("module", "cgscc", "function", "loop", "loop-mssa");
  private static final Set<String> WITHOUT_EFFECT =
      Set.of("verify", "require", "invalidate", "no-op-function", "no-op-module", "no-op-loop");
  private static final List<String> LEVELS = List.of("O1", "O2", "O3", "Os", "Oz");

  private PassList() {}

  /** The passes that a text names, in order. */
  public static List<Pass> parse(String text) {
    List<Pass> passes = new ArrayList<>();
    int open = 0;
    int start = 0;
    int brackets = 0;
    for (int i = 0; i <= text.length(); i++) {
      char next = i < text.length() ? text.charAt(i) : ',';
      brackets += next == '<' ? 1 : next == '>' ? -1 : 0;
      if (brackets != 0 || ",()".indexOf(next) < 0) {
        continue;
      }
      String item = text.substring(start, i).strip();
      start = i + 1;
      if (next == '(') {
        if (!ADAPTORS.contains(nameOf(item))) {
          throw new InputException("'" + item + "' cannot hold other passes");
        }
        open++;
      } else if (!item.isEmpty()) {
        passes.addAll(expand(item));
      }
      if (next == ')' && --open < 0) {
        break;
      }
    }
    if (open != 0 || brackets != 0) {
      throw new InputException("unbalanced brackets in the pass list '" + text + "'");
    }
    return passes;
  }

  /** The text that gives these passes again. */
  public static String spell(List<Pass> passes) {
    return passes.stream().map(Pass::spelling).collect(Collectors.joining(","));
  }

  private static List<Pass> expand(String item) {
    String name = nameOf(item);
    if (WITHOUT_EFFECT.contains(name)) {
      return List.of();
    }
    if (name.equals("print") || (!name.equals(item) && !item.endsWith(">"))) {
      return List.of(Passes.named(item));
    }
    String parameters =
        name.equals(item) ? "" : item.substring(name.length() + 1, item.length() - 1);
    if (name.equals("default")) {
      if (!parameters.isEmpty() && !parameters.equals("O0") && !LEVELS.contains(parameters)) {
        throw new InputException("unknown optimization level '" + parameters + "'");
      }
      return parameters.equals("O0") ? List.of() : Passes.defaultPipeline();
    }
    Pass pass = Passes.named(name);
    for (String parameter : parameters.split(";", -1)) {
      pass = parameter.isEmpty() ? pass : pass.with(parameter);
    }
    return List.of(pass);
  }

  private static String nameOf(String item) {
    return item.contains("<") ? item.substring(0, item.indexOf('<')) : item;
  }
}
