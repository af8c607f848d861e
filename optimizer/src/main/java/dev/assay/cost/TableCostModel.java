package dev.assay.cost;

import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.target.AddressMode;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import dev.assay.target.Price;
import dev.assay.target.PriceKey;
import dev.assay.target.RegisterClass;
import dev.assay.target.Setting;
import dev.assay.target.Target;
import dev.assay.target.Weight;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cost model that a target file's tables define. */
final class TableCostModel implements CostModel {
  private final Machine machine;
  private final Target target;
  private final OperationPrices prices;
  private final LanePrices lanes;

  private final boolean reducesStrength;

  TableCostModel(Machine machine, boolean reducesStrength) {
    this.reducesStrength = reducesStrength;
    this.machine = machine;
    this.target = machine.target();
    this.prices = new OperationPrices(machine);
    this.lanes = new LanePrices(machine, prices);
  }

  @Override
  public CostModel forFunction(Function function) {
    return new TableCostModel(machine.forFunction(function), reducesStrength);
  }

  @Override
  public CostModel withoutStrengthReduction() {
    return new TableCostModel(machine, false);
  }

  @Override
  public Target target() {
    return target;
  }

  @Override
  public Estimate instruction(Instruction instruction, CostKind kind) {
    List<Estimate> parts = new ArrayList<>();
    Bill bill =
        (_, rule, work) -> {
          Weight weight = target.weight(rule);
          double share =
              kind == CostKind.CODE_SIZE || kind == CostKind.SIZE_LATENCY
                  ? weight.size()
                  : weight.throughput();
          if (rule.role() == ContextRule.Role.FOLD && share < 0.5) {
            parts.add(Estimate.of(rule.keyword(), Cost.ZERO, weight));
          } else if (rule.role() != ContextRule.Role.OVERHEAD) {
            parts.add(estimate(rule.keyword(), work, kind));
          }
        };
    new Selector(new Selection(machine, Inductions.NONE, BlockLayout.AS_WRITTEN, bill))
        .select(instruction);
    return Estimate.sum(parts);
  }

  @Override
  public FunctionCost function(Function function, CostKind kind) {
    return new FunctionCost(
        function,
        kind,
        FunctionLowering.of(function, machine.forFunction(function), reducesStrength));
  }

  @Override
  public Estimate arithmetic(Opcode opcode, Type type, @Nullable Constant right, CostKind kind) {
    return estimate(opcode.keyword(), prices.arithmetic(opcode, type, right), kind);
  }

  @Override
  public Estimate cast(Opcode opcode, Type from, Type to, CostKind kind) {
    return estimate(opcode.keyword(), prices.cast(opcode, from, to), kind);
  }

  @Override
  public Estimate compare(Type operands, CostKind kind) {
    return estimate("compare", prices.compare(operands), kind);
  }

  @Override
  public Estimate select(Type type, CostKind kind) {
    Estimate whole = estimate("select", prices.of(Operation.SELECT, type), kind);
    Cost prefix = Cost.of(kind == CostKind.CODE_SIZE ? 0 : target.get(Setting.SELECT_PREFIX));
    return prefix.isZero() || !prefix.isLessThan(whole.total())
        ? whole
        : whole.minus(Estimate.of("select, folded prefix", prefix));
  }

  @Override
  public Estimate memory(Opcode opcode, Type type, long alignment, CostKind kind) {
    return estimate(opcode.keyword(), prices.memory(opcode, type, alignment), kind);
  }

  @Override
  public Estimate address(AddressMode mode, Type access, CostKind kind) {
    return estimate("address", prices.address(mode, access), kind);
  }

  @Override
  public Estimate constant(Constant constant, CostKind kind) {
    return estimate("constant", prices.constant(constant), kind);
  }

  @Override
  public Estimate intrinsic(Intrinsic intrinsic, Type type, CostKind kind) {
    return estimate(
        intrinsic.baseName(), new IntrinsicPrices(prices, lanes).of(intrinsic, type), kind);
  }

  @Override
  public Estimate shuffle(ShuffleKind shuffle, VectorType type, CostKind kind) {
    return estimate("shuffle", lanes.shuffle(shuffle, type), kind);
  }

  @Override
  public Estimate shuffle(VectorType source, int[] mask, CostKind kind) {
    return estimate("shuffle", lanes.shuffle(source, mask), kind);
  }

  @Override
  public Estimate extractSubvector(VectorType source, int firstLane, int count, CostKind kind) {
    return estimate("extract subvector", lanes.extractSubvector(source, firstLane, count), kind);
  }

  @Override
  public Estimate insertSubvector(VectorType result, int firstLane, int count, CostKind kind) {
    return estimate("insert subvector", lanes.insertSubvector(result, firstLane, count), kind);
  }

  @Override
  public Estimate insertElement(VectorType type, int lane, CostKind kind) {
    return estimate("insertelement", lanes.insert(type, lane), kind);
  }

  @Override
  public Estimate extractElement(VectorType type, int lane, CostKind kind) {
    return estimate("extractelement", lanes.extract(type, lane), kind);
  }

  @Override
  public Estimate extractWithExtension(
      Opcode extension, VectorType type, int lane, Type to, CostKind kind) {
    return estimate(
        "extract and extend", lanes.extractWithExtension(extension, type, lane, to), kind);
  }

  @Override
  public Estimate branch(boolean conditional, CostKind kind) {
    return estimate("branch", prices.of(conditional ? Operation.BRANCH : Operation.JUMP), kind);
  }

  @Override
  public Estimate misprediction(CostKind kind) {
    return estimate("misprediction", prices.of(Operation.MISPREDICT), kind);
  }

  @Override
  public Legalization legalize(Type type) {
    return machine.legalize(type);
  }

  @Override
  public boolean isLegalAddress(AddressMode mode, Type access) {
    return machine.isLegalAddress(mode, access);
  }

  @Override
  public boolean hasPostIncrement(Type access, long step) {
    return machine.hasPostIncrement(access, step);
  }

  @Override
  public boolean hasPostIncrementByRegister(Type access) {
    return machine.addressing(access).allowsPostIncrementByRegister();
  }

  @Override
  public boolean hasPreIncrement(Type access, long step) {
    return machine.hasPreIncrement(access, step);
  }

  @Override
  public boolean isLegalImmediate(Opcode opcode, long value) {
    return machine.isLegalImmediate(opcode, value, machine.registerBits());
  }

  @Override
  public boolean fusesCompareAndBranch() {
    return Charge.size(prices.onWord(Operation.ICMP)) == 0;
  }

  @Override
  public boolean arithmeticSetsFlags() {
    return target.get(Setting.ARITHMETIC_SETS_FLAGS) == 1;
  }

  @Override
  public boolean isFreeScaledAdd(long scale) {
    return machine.isFreeScaledAdd(scale);
  }

  @Override
  public int registers(RegisterClass registers) {
    return registers == RegisterClass.VECTOR && machine.legalVectorBits() == 0
        ? 0
        : target.get(
            registers == RegisterClass.INTEGER
                ? Setting.INTEGER_REGISTERS
                : Setting.FLOAT_REGISTERS);
  }

  @Override
  public int registerBits() {
    return machine.registerBits();
  }

  @Override
  public int vectorBits() {
    return machine.preferredVectorBits();
  }

  @Override
  public boolean reassociationPays(Type type) {
    return target.reassociationPays(machine.typeOf(type));
  }

  private Estimate estimate(String rule, List<Charge> work, CostKind kind) {
    Estimate total = Estimate.FREE;
    for (Charge charge : work) {
      Cost cost =
          charge.isInvalid() ? Cost.INVALID : Cost.of(kind.of(charge.price()) * charge.quantity());
      total =
          total.plus(
              Estimate.of(
                  charge.why().isEmpty() ? rule : rule + ", " + charge.why(),
                  cost,
                  charge.price()));
      if (charge.isLibraryCall() && kind != CostKind.CODE_SIZE) {
        Price body = target.price(new PriceKey(Operation.LIBRARY));
        total =
            total.plus(
                Estimate.of(
                    rule + ", library routine", Cost.of(kind.of(body) * charge.quantity()), body));
      }
    }
    return total;
  }
}
