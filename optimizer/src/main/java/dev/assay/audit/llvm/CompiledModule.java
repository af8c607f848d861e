package dev.assay.audit.llvm;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IrModule;
import dev.assay.ir.Jump;
import dev.assay.link.IrReader;
import dev.assay.target.LlvmTarget;
import dev.assay.text.IrPrinter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A module as LLVM compiles it for one target, traced back to its functions and blocks. */
public final class CompiledModule {
  private static final Pattern PROCESSOR_ATTRIBUTE =
      Pattern.compile("\"(target-cpu|tune-cpu|target-features)\"=");

  /**
   * The machine code of an IR block.
   *
   * @param cycles its reciprocal throughput
   */
  public record Block(BasicBlock block, int size, double cycles) {}

  /**
   * The machine code of a function.
   *
   * @param size its instructions at plain {@code -O2}
   * @param blocks those that left any code, when {@code llc} is kept from merging them
   */
  public record Compiled(Function function, int size, List<Block> blocks) {}

  private CompiledModule() {}

  public static List<Compiled> of(LlvmTools tools, LlvmTarget target, IrModule module) {
    String text = tools.output("opt", List.of("-S", "-passes=instnamer"), textFor(target, module));
    Map<String, MachineFunction> plain = MachineFunction.compile(tools, target, text, false);
    Map<String, MachineFunction> mapped = MachineFunction.compile(tools, target, text, true);
    List<Function> originals = module.definitions();
    List<Function> named = IrReader.read(module.name(), text).definitions();
    Map<BasicBlock, List<String>> code = new LinkedHashMap<>();
    for (int i = 0; i < originals.size(); i++) {
      MachineFunction machine = mapped.get(named.get(i).toString());
      Map<String, List<String>> byOrigin = machine == null ? Map.of() : machine.byOrigin();
      Iterator<BasicBlock> twins = named.get(i).blocks().iterator();
      // A wide division may move to nameless blocks, and takes the rest of its own block along.
      boolean movedDivisions =
          byOrigin.getOrDefault("", List.of()).stream().anyMatch(line -> line.contains("div"));
      for (BasicBlock block : originals.get(i).blocks()) {
        List<String> traced = byOrigin.getOrDefault(twins.next().toString(), List.of());
        code.put(
            block,
            (movedDivisions && divides(block)) || takesCheckedRoot(block) ? List.of() : traced);
      }
    }
    Iterator<Timing> timings = Timing.measure(tools, target, List.copyOf(code.values())).iterator();
    List<Compiled> functions = new ArrayList<>();
    for (int i = 0; i < originals.size(); i++) {
      List<Block> blocks = new ArrayList<>();
      for (BasicBlock block : originals.get(i).blocks()) {
        blocks.add(
            new Block(
                block,
                Objects.requireNonNull(code.get(block)).size(),
                timings.next().throughput()));
      }
      blocks.removeIf(block -> block.cycles() == 0 || isInChain(block.block()));
      MachineFunction machine = plain.get(named.get(i).toString());
      if (machine != null) {
        functions.add(new Compiled(originals.get(i), machine.size(), blocks));
      }
    }
    return functions;
  }

  /** A root that may set {@code errno} cuts its block in two, round a call for that case. */
  private static boolean takesCheckedRoot(BasicBlock block) {
    return block.instructions().stream()
        .anyMatch(
            instruction ->
                instruction instanceof CallSite call
                    && call.callee() instanceof Function callee
                    && callee.name().matches("sqrtf?"));
  }

  private static boolean divides(BasicBlock block) {
    return block.instructions().stream()
        .anyMatch(
            instruction ->
                instruction instanceof IntBinary binary
                    && binary.op().isDivision()
                    && !(binary.right() instanceof Constant));
  }

  /** Blocks in a straight line are always merged, so their code cannot be told apart. */
  private static boolean isInChain(BasicBlock block) {
    BasicBlock before = block.singlePredecessor();
    return (block.last() instanceof Jump jump && jump.target().predecessorCount() == 1)
        || (before != null && before.last() instanceof Jump);
  }

  /**
   * A function's own processor overrides {@code -mcpu}, so one that differs is renamed away. So is
   * {@code optnone}, which would override {@code -O2}.
   */
  static String textFor(LlvmTarget target, IrModule module) {
    String wanted = "\"target-cpu\"=\"" + target.cpu() + "\"";
    return IrPrinter.print(module)
        .lines()
        .map(
            line ->
                line.startsWith("attributes #") && !line.contains(wanted)
                    ? PROCESSOR_ATTRIBUTE.matcher(line).replaceAll("\"former-$1\"=")
                    : line)
        .map(line -> line.startsWith("attributes #") ? line.replace(" optnone ", " ") : line)
        .collect(Collectors.joining("\n", "", "\n"));
  }
}
