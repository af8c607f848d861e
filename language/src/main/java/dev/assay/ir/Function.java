package dev.assay.ir;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A function: a definition if it has blocks, otherwise a declaration. */
public final class Function extends GlobalObject {
  private FunctionType functionType;
  private List<Argument> arguments = List.of();
  private final @Nullable Intrinsic intrinsic;
  private boolean intrinsicSignature;
  private final Function original;
  private Attributes attributes = Attributes.NONE;
  private String callingConvention = "";
  private @Nullable String collector;
  private @Nullable Constant personality;
  private @Nullable Constant prefix;
  private @Nullable Constant prologue;

  private @Nullable BasicBlock first;
  private @Nullable BasicBlock last;
  private int blockCount;
  private int blockIdLimit;
  private int addressLabelLimit;
  private long cfgModifications;
  final LocalNames names = new LocalNames(this);
  final Map<Integer, BasicBlock> addressedBlocks = new HashMap<>();
  int valueIdLimit;
  int instructionCount;
  long modifications;

  /** A declaration that is in no module yet; see {@link IrModule#add}. */
  public Function(String name, FunctionType type) {
    this(name, type, null);
  }

  private Function(String name, FunctionType type, @Nullable Function original) {
    super(name);
    this.original = original == null ? this : original;
    this.intrinsic = Intrinsic.named(name);
    this.functionType = type;
    setFunctionType(type);
  }

  public FunctionType functionType() {
    return functionType;
  }

  @Override
  public Type valueType() {
    return functionType;
  }

  public Type returnType() {
    return functionType.result();
  }

  /** Gives a declaration another type, and so new arguments. */
  public void setFunctionType(FunctionType type) {
    if (first != null) {
      throw new IllegalStateException("a definition cannot change its type");
    }
    arguments.forEach(argument -> names.release(argument.name));
    List<Argument> made = new ArrayList<>();
    for (Type parameter : type.parameters()) {
      made.add(new Argument(this, made.size(), parameter));
    }
    functionType = type;
    intrinsicSignature = intrinsic != null && intrinsic.overloadsOf(type) != null;
    arguments = List.copyOf(made);
    valueIdLimit = made.size();
  }

  /** Adds a last parameter, and renumbers. Here and below, calls are the caller's concern. */
  public Argument addArgument(Type type) {
    List<Argument> extended = new ArrayList<>(arguments);
    extended.add(new Argument(this, extended.size(), type));
    setSignature(returnType(), extended);
    return extended.getLast();
  }

  /** Removes a parameter that nothing uses, with its attributes, and renumbers. */
  public void removeArgument(Argument argument) {
    argument.replaceAllUsesWith(new PoisonConstant(argument.type()));
    names.release(argument.name);
    List<Argument> kept = arguments.stream().filter(other -> other != argument).toList();
    attributes =
        new Attributes(
            attributes.function(),
            attributes.result(),
            kept.stream().map(Argument::attributes).toList());
    setSignature(returnType(), kept);
  }

  /** Drops the result's attributes too. The caller changes each {@code ret}. */
  public void setReturnType(Type type) {
    attributes = attributes.withResult(AttributeSet.EMPTY);
    setSignature(type, arguments);
  }

  private void setSignature(Type result, List<Argument> changed) {
    arguments = List.copyOf(changed);
    for (int i = 0; i < arguments.size(); i++) {
      arguments.get(i).id = i;
    }
    functionType =
        new FunctionType(
            result, arguments.stream().map(Argument::type).toList(), functionType.variadic());
    renumber();
  }

  public List<Argument> arguments() {
    return arguments;
  }

  public Argument argument(int index) {
    return arguments.get(index);
  }

  public Attributes attributes() {
    return attributes;
  }

  public void setAttributes(Attributes attributes) {
    this.attributes = attributes;
    modifications++;
  }

  /** Whether the function as a whole has an attribute. */
  public boolean has(AttributeKind kind) {
    return attributes.function().has(kind);
  }

  /** Whether the name starts with {@code llvm.}, whether or not {@link #intrinsic} knows it. */
  public boolean isIntrinsic() {
    return name().startsWith("llvm.");
  }

  public @Nullable Intrinsic intrinsic() {
    return intrinsic;
  }

  /** Whether this is a known intrinsic with a type that it can have. Only then may it be called. */
  public boolean hasIntrinsicSignature() {
    return intrinsicSignature;
  }

  /** As written, such as {@code fastcc} or {@code cc 10}; empty for C's. */
  public String callingConvention() {
    return callingConvention;
  }

  public void setCallingConvention(String convention) {
    callingConvention = convention;
  }

  /** The name after {@code gc}. */
  public @Nullable String collector() {
    return collector;
  }

  public void setCollector(@Nullable String collector) {
    this.collector = collector;
  }

  public @Nullable Constant personality() {
    return personality;
  }

  public void setPersonality(@Nullable Constant personality) {
    this.personality = personality;
  }

  public @Nullable Constant prefix() {
    return prefix;
  }

  public void setPrefix(@Nullable Constant prefix) {
    this.prefix = prefix;
  }

  public @Nullable Constant prologue() {
    return prologue;
  }

  public void setPrologue(@Nullable Constant prologue) {
    this.prologue = prologue;
  }

  @Override
  public boolean isDeclaration() {
    return first == null;
  }

  public BasicBlock entry() {
    return Objects.requireNonNull(first, "a declaration has no entry block");
  }

  /** A snapshot of the blocks, in the order of the text. */
  public List<BasicBlock> blocks() {
    List<BasicBlock> blocks = new ArrayList<>(blockCount);
    for (BasicBlock block = first; block != null; block = block.next) {
      blocks.add(block);
    }
    return blocks;
  }

  /** A snapshot of all instructions, in the order of the text. */
  public List<Instruction> instructions() {
    List<Instruction> instructions = new ArrayList<>(instructionCount);
    for (BasicBlock block = first; block != null; block = block.next) {
      for (Instruction instruction : block) {
        instructions.add(instruction);
      }
    }
    return instructions;
  }

  public int blockCount() {
    return blockCount;
  }

  public int instructionCount() {
    return instructionCount;
  }

  /** The size of an array indexed by {@link LocalValue#id}. It grows as instructions are added. */
  public int valueIdLimit() {
    return valueIdLimit;
  }

  /** The size of an array indexed by {@link BasicBlock#id}. It grows as blocks are added. */
  public int blockIdLimit() {
    return blockIdLimit;
  }

  /** Grows with every change to the body, other than to names and debug records. */
  public long modificationCount() {
    return modifications;
  }

  /** Grows with every change to the blocks or edges. */
  public long cfgModificationCount() {
    return cfgModifications;
  }

  /** The argument or instruction of that name, or null. */
  public @Nullable LocalValue value(String name) {
    return names.find(name) instanceof LocalValue value ? value : null;
  }

  /** The {@link LocalValue} or {@link BasicBlock} of that name, or null. */
  public @Nullable Object local(String name) {
    return names.find(name);
  }

  /** The block of that name, or null. */
  public @Nullable BasicBlock block(String name) {
    return names.find(name) instanceof BasicBlock block ? block : null;
  }

  /** The block of this body that an address names, or null if it is elsewhere or was erased. */
  public @Nullable BasicBlock blockAt(BlockAddress address) {
    return address.function() == original ? addressedBlocks.get(address.label()) : null;
  }

  /** An address for a block that is not made yet; see {@link BasicBlock#bindAddress}. */
  public BlockAddress reserveBlockAddress() {
    return new BlockAddress(original, original.addressLabelLimit++);
  }

  public BasicBlock appendBlock(String name) {
    return newBlock(null, name);
  }

  public BasicBlock insertBlockBefore(BasicBlock anchor, String name) {
    return newBlock(anchor, name);
  }

  public BasicBlock insertBlockAfter(BasicBlock anchor, String name) {
    return newBlock(anchor.next, name);
  }

  /** Moves a block to the end of the text. */
  public void moveToEnd(BasicBlock block) {
    unlinkBlock(block);
    linkBlock(block, null);
  }

  /**
   * Deletes blocks that only branch to each other or out. Phis elsewhere lose their entries for
   * them, and any other remaining use of their values gets poison.
   */
  public void eraseBlocks(Collection<BasicBlock> blocks) {
    if (blocks.isEmpty()) {
      return;
    }
    List<BasicBlock> dead = Lists.distinct(new ArrayList<>(blocks));
    Predicate<BasicBlock> isDead =
        dead.size() == 1 ? dead::contains : new HashSet<>(dead)::contains;
    List<BasicBlock> survivors = new ArrayList<>();
    for (BasicBlock block : dead) {
      if (!Lists.allMatch(block.predecessors(), isDead)) {
        throw new IllegalStateException("cannot erase " + block + ": another block branches to it");
      }
      survivors.addAll(block.successors());
    }
    for (BasicBlock survivor : Lists.distinct(survivors)) {
      for (Phi phi : survivor.phis()) {
        phi.removeIncomingIf(isDead);
      }
    }
    for (BasicBlock block : dead) {
      for (Instruction instruction : block) {
        instruction.debugRecords().forEach(orphan -> orphan.owner = null);
        instruction.records = null;
        instruction.replaceAllUsesWith(new PoisonConstant(instruction.type()));
        instruction.erase();
      }
      unlinkBlock(block);
      names.release(block.name);
      addressedBlocks.remove(block.addressLabel);
      block.erased = true;
    }
  }

  /** Makes the ids dense again, in the order of the text. Side tables become invalid. */
  public void renumber() {
    valueIdLimit = arguments.size();
    blockIdLimit = 0;
    for (BasicBlock block = first; block != null; block = block.next) {
      block.id = blockIdLimit++;
      for (Instruction instruction : block) {
        instruction.id = valueIdLimit++;
      }
    }
    cfgChanged();
  }

  /** A deep copy; see {@link #copyWithMapping}. */
  public Function copy() {
    return copyWithMapping().copy();
  }

  /**
   * A deep copy that sees the same module but is not listed in it. Its values and blocks have the
   * ids of their originals. Calls of this function, and block addresses, still name the original.
   */
  public FunctionCopy copyWithMapping() {
    Function copy = new Function(name(), functionType, original);
    copy.module = module;
    copy.numbered = numbered;
    copy.copyPropertiesFrom(this);
    return copy.takeBodyOf(this);
  }

  /**
   * Makes the body and attributes those of {@code snapshot} again, which stays usable. The
   * arguments keep their identity; all blocks and instructions are new.
   */
  public void restore(Function snapshot) {
    if (snapshot == this || !snapshot.functionType.equals(functionType)) {
      throw new IllegalArgumentException("not a snapshot of " + reference());
    }
    deleteBody();
    attributes = snapshot.attributes;
    takeBodyOf(snapshot);
  }

  /** Turns a definition into a declaration. Linkage and metadata are left to the caller. */
  public void deleteBody() {
    eraseBlocks(blocks());
  }

  /** The function of the module that this is a copy of; itself if it is not a copy. */
  public Function original() {
    return original;
  }

  /** Takes all but the name, type and body from another function. */
  public void copyPropertiesFrom(Function source) {
    copyObjectPropertiesFrom(source);
    attributes = source.attributes;
    callingConvention = source.callingConvention;
    collector = source.collector;
    personality = source.personality;
    prefix = source.prefix;
    prologue = source.prologue;
  }

  /**
   * Gives a declaration a copy of the body of {@code source}, with each operand that is not local
   * and each metadata node mapped. Block addresses keep their labels.
   */
  public FunctionCopy copyBodyFrom(Function source, Mapping mapping) {
    if (first != null) {
      throw new IllegalStateException(reference() + " already has a body");
    }
    names.invalidate();
    valueIdLimit = source.valueIdLimit;
    blockIdLimit = source.blockIdLimit;
    addressLabelLimit = Math.max(addressLabelLimit, source.original.addressLabelLimit);
    return new FunctionCopy(source, this, mapping);
  }

  private FunctionCopy takeBodyOf(Function source) {
    return copyBodyFrom(source, Mapping.IDENTITY);
  }

  private BasicBlock newBlock(@Nullable BasicBlock before, String name) {
    BasicBlock block = new BasicBlock(this, blockIdLimit++);
    block.setName(name);
    linkBlock(block, before);
    return block;
  }

  void linkBlock(BasicBlock block, @Nullable BasicBlock before) {
    BasicBlock after = before == null ? last : before.previous;
    block.previous = after;
    block.next = before;
    if (after == null) {
      first = block;
    } else {
      after.next = block;
    }
    if (before == null) {
      last = block;
    } else {
      before.previous = block;
    }
    blockCount++;
    cfgChanged();
  }

  void unlinkBlock(BasicBlock block) {
    if (block.previous == null) {
      first = block.next;
    } else {
      block.previous.next = block.next;
    }
    if (block.next == null) {
      last = block.previous;
    } else {
      block.next.previous = block.previous;
    }
    block.previous = null;
    block.next = null;
    blockCount--;
    cfgChanged();
  }

  void cfgChanged() {
    cfgModifications++;
    modifications++;
  }
}
