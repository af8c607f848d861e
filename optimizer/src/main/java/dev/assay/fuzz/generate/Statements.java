package dev.assay.fuzz.generate;

import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Alloca;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.IrModule;
import dev.assay.ir.Jump;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Switch;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Structured code over variables on the stack and regions of memory. Every loop ends. */
final class Statements {
  enum Kind {
    ASSIGN,
    ACCUMULATE,
    STORE,
    BULK,
    LOCAL,
    BUNDLE,
    CALL,
    BRANCH,
    GUARD,
    POINT,
    SWITCH,
    LOOP,
    LEAVE
  }

  private static final int DEEPEST_NESTING = 3;
  private static final int DEEPEST_LOOP = 2;

  /** How many functions start with a loop, whatever their other statements. */
  private static final int LOOP_PERCENT = 30;

  private static final int HINT_PERCENT = 8;

  /** How many outermost loops work out the count of a loop that follows. */
  private static final int SEQUEL_PERCENT = 15;

  private final Site site;
  private final Dice dice;
  private final Expressions expressions;
  private final List<Kind> kinds;

  /**
   * Where control may go from inside the statements that are open: returns, breaks and continues.
   */
  private final List<Supplier<BasicBlock>> exits = new ArrayList<>();

  private int budget;
  private int nesting;
  private int loops;

  Statements(Site site, Expressions expressions, List<Kind> kinds) {
    this.site = site;
    this.dice = site.dice;
    this.expressions = expressions;
    this.kinds = kinds;
  }

  /** Adds about {@code count} statements, nested ones included. */
  void body(int count) {
    budget = count;
    Label end = new Label("end");
    exits.add(end);
    if (dice.chance(LOOP_PERCENT)) {
      nestIf(true, this::loop);
    }
    while (budget > 0) {
      statement();
    }
    end.place();
  }

  private void statement() {
    budget--;
    boolean mayNest = nesting < DEEPEST_NESTING && budget >= 0;
    switch (dice.pick(kinds)) {
      case ASSIGN -> assign();
      case ACCUMULATE -> accumulate();
      case STORE -> store();
      case BULK -> expressions.places.bulk();
      case BUNDLE -> new Bundles(site, expressions).statement();
      case CALL -> call();
      case LOCAL -> nestIf(mayNest, this::local);
      case BRANCH -> nestIf(mayNest, this::branch);
      case GUARD -> nestIf(mayNest, this::guard);
      case POINT -> nestIf(mayNest && !site.regions.isEmpty(), this::point);
      case SWITCH -> nestIf(mayNest, this::choose);
      case LOOP -> nestIf(mayNest && loops < DEEPEST_LOOP, this::loop);
      case LEAVE -> nestIf(budget > 0 || loops > 0, this::leave);
    }
  }

  private void nestIf(boolean allowed, Runnable compound) {
    nesting++;
    (allowed ? compound : (Runnable) this::accumulate).run();
    nesting--;
  }

  private void block() {
    do {
      statement();
    } while (budget > 0 && dice.chance(45));
  }

  private void assign() {
    Alloca variable = dice.pick(site.variables);
    Type type = variable.allocatedType();
    site.write(
        variable,
        nesting > 0 && dice.chance(20)
            ? Literals.any(dice, type)
            : expressions.of(type, dice.between(1, 3)));
  }

  /** In a loop, these are the reductions and the secondary induction variables. */
  private void accumulate() {
    Alloca variable = dice.pick(site.variables);
    Type type = variable.allocatedType();
    Value added =
        !site.counters.isEmpty() && dice.chance(25)
            ? expressions.operations.convert(dice.pick(site.counters), type)
            : expressions.operand(type, 2);
    Value old = site.read(variable);
    site.write(
        variable,
        site.offer(
            type.isIntOrIntVector() && dice.chance(50)
                ? expressions.operations.integer(IntOp.ADD, old, added)
                : expressions.operations.binary(type).apply(old, added)));
  }

  private void store() {
    Type wanted = site.anyType();
    Type type = Style.isStorable(wanted) ? wanted : site.style.main();
    Value address = expressions.places.address(type.scalar(), type.lanes(), true);
    if (address == null) {
      assign();
    } else {
      expressions.places.storeAt(address, expressions.operand(type, 3), 0);
    }
  }

  private void local() {
    site.nested(
        () -> {
          boolean scoped = dice.chance(40);
          Alloca slot = expressions.places.local(scoped);
          store();
          block();
          Alloca variable = dice.pick(site.variables);
          Type type = site.style.main();
          Value last = expressions.places.loadAt(slot, type, dice.below(64 / Style.bits(type)));
          site.write(
              variable,
              expressions
                  .operations
                  .binary(variable.allocatedType())
                  .apply(
                      site.read(variable),
                      expressions.operations.convert(last, variable.allocatedType())));
          if (scoped) {
            site.at.call(Intrinsic.LIFETIME_END, List.of(Type.PTR), slot);
          }
        });
  }

  private void call() {
    Type type = site.style.main();
    Value address = dice.chance(30) ? expressions.places.address(Type.I8, 1, true) : null;
    if (address != null) {
      site.at.call(external("touch", FunctionType.of(Type.VOID, Type.PTR)), List.of(address));
    } else if (dice.chance(50)) {
      site.at.call(
          external("use." + type, FunctionType.of(Type.VOID, type)),
          List.of(expressions.of(type, 1)));
    } else {
      site.offer(site.at.call(external("get." + type, FunctionType.of(type)), List.of()));
      accumulate();
    }
  }

  private Function external(String name, FunctionType type) {
    IrModule module = site.at.block().function().module();
    Function known = module.function(name);
    return known != null ? known : module.add(new Function(name, type));
  }

  private void branch() {
    BasicBlock then = site.newBlock("then");
    BasicBlock join = site.newBlock("join");
    BasicBlock otherwise = dice.chance(50) ? site.newBlock("else") : join;
    test(then, otherwise);
    long seed = dice.bits();
    boolean twins = otherwise != join && dice.chance(35);
    for (BasicBlock arm : otherwise == join ? List.of(then) : List.of(then, otherwise)) {
      arm(arm, join, twins ? () -> twin(seed) : this::block);
    }
    site.enter(join);
  }

  /** Arms that start or end alike invite hoisting and sinking. */
  private void twin(long seed) {
    long own = dice.bits();
    boolean sharedFirst = seed % 2 == 0;
    for (boolean shared : List.of(sharedFirst, !sharedFirst)) {
      dice.restart(shared ? seed : own);
      site.nested(dice.chance(50) ? this::store : this::accumulate);
    }
    dice.restart(own + 1);
  }

  /** A condition, or two that short-circuit. */
  private void test(BasicBlock then, BasicBlock otherwise) {
    Value condition = expressions.condition();
    if (dice.chance(80)) {
      site.at.branch(condition, then, otherwise);
      return;
    }
    BasicBlock second = site.newBlock("also");
    boolean both = dice.chance(50);
    site.at.branch(condition, both ? second : then, both ? otherwise : second);
    site.enter(second);
    site.nested(() -> site.at.branch(expressions.condition(), then, otherwise));
  }

  /** Code that is defined only under its condition, and so must not be speculated. */
  private void guard() {
    BasicBlock then = site.newBlock("safe");
    BasicBlock join = site.newBlock("join");
    Type type = site.style.main();
    Value tested = expressions.leaf(type);
    boolean indexes = !site.regions.isEmpty() && dice.chance(40);
    site.at.branch(
        indexes
            ? site.at.compare(IntPredicate.ULE, tested, Constants.integer(type, Site.COUNTER_LIMIT))
            : site.at.compare(IntPredicate.SGT, tested, Constants.zero(type)),
        then,
        join);
    arm(
        then,
        join,
        () -> {
          (indexes ? site.counters : site.positives).add(tested);
          if (dice.chance(15)) {
            site.at.call(
                Intrinsic.ASSUME,
                List.of(),
                site.at.compare(IntPredicate.SGE, tested, Constants.zero(type)));
          }
          Value guarded =
              indexes
                  ? expressions.places.load(type)
                  : expressions.operations.integer(
                      dice.oneOf(IntOp.UDIV, IntOp.SDIV, IntOp.UREM, IntOp.SREM),
                      expressions.leaf(type),
                      tested);
          Alloca variable = dice.pick(site.variables);
          site.write(
              variable,
              expressions.operations.convert(
                  guarded == null ? tested : guarded, variable.allocatedType()));
        });
    site.enter(join);
  }

  /** Accesses memory through a pointer that depends on the path taken. */
  private void point() {
    Type type = site.style.main();
    Value first = expressions.places.address(type, 1, true);
    if (first == null) {
      return;
    }
    Alloca pointer = site.allocate(Type.PTR);
    site.write(pointer, first);
    BasicBlock then = site.newBlock("other");
    BasicBlock join = site.newBlock("join");
    test(then, join);
    arm(
        then,
        join,
        () ->
            site.write(pointer, Objects.requireNonNull(expressions.places.address(type, 1, true))));
    site.enter(join);
    Value address = site.read(pointer);
    if (dice.chance(40)) {
      expressions.places.storeAt(address, expressions.operand(type, 2), 0);
    }
    Alloca variable = dice.pick(site.variables);
    site.write(
        variable,
        expressions.operations.convert(
            expressions.places.loadAt(address, type, 0), variable.allocatedType()));
  }

  private void choose() {
    IntType type = site.style.main();
    Switch choice =
        site.at.insert(
            new Switch(
                dice.chance(35)
                    ? expressions.masked(type, dice.oneOf(1, 3, 3, 7))
                    : expressions.of(type, dice.below(2)),
                site.newBlock("default")));
    BasicBlock join = site.newBlock("join");
    List<BasicBlock> arms = new ArrayList<>();
    long value = dice.oneOf(0, 0, 0, 1, -2, 125);
    int stride = dice.oneOf(1, 1, 1, 2, 4);
    for (int i = dice.between(1, 5); i > 0; i--, value += stride * (dice.chance(15) ? 2L : 1L)) {
      if (arms.isEmpty() || dice.chance(75)) {
        arms.add(site.newBlock("case"));
      }
      choice.addCase(
          Constants.integer(type, value),
          dice.chance(10) && choice.caseCount() > 0 ? arms.getFirst() : arms.getLast());
    }
    if (coversAll(choice)) {
      site.enter(choice.defaultTarget());
      site.at.unreachable();
    } else {
      arms.add(choice.defaultTarget());
    }
    Alloca variable = dice.pick(site.variables);
    boolean table = dice.chance(60);
    for (int i = 0; i < arms.size(); i++) {
      BasicBlock next = i + 1 < arms.size() && dice.chance(10) ? arms.get(i + 1) : join;
      arm(
          arms.get(i),
          next,
          table
              ? () -> site.write(variable, Literals.any(dice, variable.allocatedType()))
              : this::accumulate);
    }
    site.enter(join);
  }

  private static boolean coversAll(Switch choice) {
    return choice.condition() instanceof IntBinary masked
        && masked.op() == IntOp.AND
        && masked.right() instanceof IntConstant mask
        && mask.value().fitsUnsigned(3)
        && LongStream.rangeClosed(0, mask.unsignedLong())
            .noneMatch(
                value ->
                    choice
                        .targetFor(Constants.integer(mask.type(), value))
                        .equals(choice.defaultTarget()));
  }

  private void arm(BasicBlock start, BasicBlock next, Runnable code) {
    site.enter(start);
    site.nested(code);
    site.at.jump(next);
  }

  private void leave() {
    BasicBlock stay = site.newBlock("stay");
    Value condition = expressions.condition();
    site.at.branch(condition, dice.pickRecent(exits).get(), stay);
    site.enter(stay);
  }

  /** What a pragma, or a language whose loops must end, says of a loop. */
  private MetadataNode hint() {
    String name =
        "llvm.loop."
            + dice.oneOf(
                "unroll.count", "unroll.count", "unroll.enable", "unroll.full", "mustprogress");
    List<Metadata> property = new ArrayList<>(List.of(new Metadata.Text(name)));
    if (name.endsWith("count")) {
      property.add(new Metadata.OfValue(Constants.i32(dice.between(2, 5))));
    }
    MetadataNode loop = new MetadataNode();
    return loop.define("", true, List.of(), List.of(loop, MetadataNode.tuple(property)));
  }

  private void loop() {
    if (loops > 0 || !dice.chance(SEQUEL_PERCENT)) {
      loop(() -> {});
      return;
    }
    Type type = site.style.main();
    Alloca count = site.allocate(type);
    site.write(count, Constants.zero(type));
    loop(() -> site.write(count, expressions.masked(type, Site.COUNT_LIMIT)));
    site.counts.add(site.read(count));
    loop();
  }

  /** A loop whose body starts with {@code opening}. */
  private void loop(Runnable opening) {
    Induction induction = Induction.random(site, expressions, loops == 0);
    Alloca slot = site.allocate(induction.start().type());
    site.write(slot, induction.start());
    BasicBlock header = site.newBlock("loop");
    BasicBlock exit = site.newBlock("exit");
    Label latch = new Label("latch");
    boolean testsFirst = dice.chance(40);
    if (testsFirst && induction.mayStartUntested() && dice.chance(8)) {
      // A second way in makes the loop irreducible.
      site.at.branch(expressions.condition(), header, latch.get());
    } else if (testsFirst || (induction.mayStartUntested() && dice.chance(50))) {
      site.at.jump(header);
    } else {
      site.at.branch(induction.holds().apply(induction.start()), header, exit);
    }
    site.enter(header);
    Value current = site.read(slot);
    if (testsFirst) {
      BasicBlock body = site.newBlock("body");
      site.at.branch(induction.holds().apply(current), body, exit);
      site.enter(body);
    }
    loopBody(
        () -> {
          induction.expose().accept(current);
          opening.run();
        },
        List.of(latch, () -> exit));
    latch.place();
    Value next = induction.next().apply(site.read(slot));
    site.write(slot, next);
    Instruction back =
        site.at.insert(
            testsFirst
                ? new Jump(header)
                : new Branch(induction.holds().apply(next), header, exit));
    if (dice.chance(HINT_PERCENT)) {
      back.setMetadata(back.metadata().with(Attachments.LOOP, hint()));
    }
    site.enter(exit);
    if (next.type() instanceof IntType && dice.chance(40)) {
      site.offer(site.read(slot));
      accumulate();
    }
  }

  private void loopBody(Runnable expose, List<Supplier<BasicBlock>> ownExits) {
    loops++;
    exits.addAll(ownExits);
    site.nested(
        () -> {
          expose.run();
          block();
        });
    exits.removeAll(ownExits);
    loops--;
  }

  /** A block that is made only if something jumps to it. */
  private final class Label implements Supplier<BasicBlock> {
    private final String name;
    private @Nullable BasicBlock block;

    Label(String name) {
      this.name = name;
    }

    @Override
    public BasicBlock get() {
      if (block == null) {
        block = site.newBlock(name);
      }
      return block;
    }

    void place() {
      if (block != null) {
        site.at.jump(block);
        site.enter(block);
      }
    }
  }
}
