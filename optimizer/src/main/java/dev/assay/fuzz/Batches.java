package dev.assay.fuzz;

import dev.assay.fuzz.generate.Dice;
import dev.assay.fuzz.generate.Generator;
import dev.assay.fuzz.generate.Mutator;
import dev.assay.fuzz.trial.Optimizer;
import dev.assay.fuzz.trial.Trial;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.link.Extractor;
import dev.assay.source.InputException;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Target;
import dev.assay.target.Targets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The batches of a campaign. Each depends only on the seed and its own number. */
public final class Batches {
  /** Mutants of larger functions run slowly, and differ too little from each other. */
  private static final int LARGE_FUNCTION = 400;

  private final Subject subject;
  private final List<Map.Entry<String, Target>> targets;
  private final List<List<Function>> originals;
  private final long seed;
  private final long functions;

  /**
   * @param files the modules to mutate; none to generate functions
   * @param functions how many there are in all batches together
   */
  public Batches(
      Subject subject, List<String> targetNames, List<IrModule> files, long seed, long functions) {
    this.subject = subject;
    this.targets = targetNames.stream().map(name -> Map.entry(name, Targets.load(name))).toList();
    this.originals = files.stream().map(Batches::mutable).filter(list -> !list.isEmpty()).toList();
    this.seed = seed;
    this.functions = functions;
    if (originals.isEmpty() && !files.isEmpty()) {
      throw new InputException(
          "there is no function to mutate in "
              + files.getFirst()
              + (files.size() > 1 ? " or the other files" : ""));
    }
  }

  long seedOf(long number) {
    return new SplittableRandom(new SplittableRandom(seed).nextLong() + number).nextLong();
  }

  /** Null past the last batch. */
  public @Nullable Trial get(long number) {
    int size = Math.clamp(functions - number * subject.batchSize(), 0, subject.batchSize());
    if (size == 0) {
      return null;
    }
    Dice dice = new Dice(seedOf(number));
    Map.Entry<String, Target> target = dice.pick(targets);
    Optimizer optimizer = subject.choose(dice, target.getKey(), target.getValue());
    IrModule module =
        originals.isEmpty() ? generated(dice, size, target.getValue()) : mutated(dice, size);
    optimizer.dialect().restrict(module);
    if (!subject.takesUndef()) {
      // Validation gives a compiler's output only the inputs that a source language can pass.
      module
          .namedMetadata()
          .putIfAbsent(
              IrModule.PRODUCER,
              List.of(MetadataNode.tuple(List.of(new Metadata.Text("assay fuzz")))));
    }
    return new Trial(module, optimizer);
  }

  private static List<Function> mutable(IrModule module) {
    List<Function> all =
        module.definitions().stream()
            .filter(function -> function.blocks().stream().noneMatch(BasicBlock::isAddressTaken))
            .toList();
    List<Function> small =
        all.stream().filter(function -> function.instructionCount() <= LARGE_FUNCTION).toList();
    return small.isEmpty() ? all : small;
  }

  private static IrModule generated(Dice dice, int size, Target target) {
    IrModule module = new IrModule("generated");
    LlvmTarget machine = target.llvm();
    module.setTriple(machine == null ? "" : machine.triple());
    // Spelled out, because what a triple implies differs between releases of LLVM.
    module.setLayout(
        DataLayout.parse(
            machine == null
                ? "i64:64-n8:16:32:64"
                : DataLayout.impliedBy(machine.triple()).toString()));
    Generator generator = new Generator(module, dice);
    for (int i = 0; i < size; i++) {
      generator.function("f" + i);
    }
    return module;
  }

  /**
   * Callees become unknown and all globals visible, so that each mutant can be judged by itself.
   */
  private IrModule mutated(Dice dice, int size) {
    List<Function> choices = dice.pick(originals);
    IrModule file = choices.getFirst().module();
    Extractor extractor = new Extractor(file).withoutCalleeBodies();
    Set<String> names = new HashSet<>();
    // A large function counts as several, so that no batch takes far longer than the others.
    for (int i = 0; i < size; ) {
      Function original = dice.pick(choices);
      String name = file.freeName(original.name() + ".m" + i);
      names.add(name);
      extractor.add(original, name);
      i += Math.ceilDiv(original.instructionCount(), LARGE_FUNCTION);
    }
    IrModule module = extractor.extract();
    for (GlobalValue global : module.globals()) {
      if (global.linkage().isLocal()) {
        global.setLinkage(Linkage.EXTERNAL);
      }
      if (global.isNumbered()) {
        module.rename(global, module.freeName("unnamed." + global.name()));
      }
    }
    Mutator mutator = new Mutator(dice);
    module.definitions().stream()
        .filter(function -> names.contains(function.name()))
        .forEach(mutator::mutate);
    return module;
  }
}
