package dev.assay.ir;

import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A basic block, made by {@link Function#appendBlock} and its kin.
 *
 * <p>Iterating over a block tolerates moving or erasing the instruction at hand, and does not visit
 * what is inserted directly after it. For any other change, iterate over {@link #instructions}.
 */
public final class BasicBlock implements Iterable<Instruction> {
  static final int NO_LABEL = -1;

  private final Function function;
  String name = "";
  int id;
  int addressLabel = NO_LABEL;
  boolean erased;
  @Nullable BasicBlock previous;
  @Nullable BasicBlock next;
  @Nullable Edge firstEdge;
  @Nullable Edge lastEdge;
  int edgeCount;
  private @Nullable Instruction first;
  private @Nullable Instruction last;
  private int size;

  /** Records whose instruction left the end of the block; the next one appended takes them. */
  private @Nullable List<DebugRecord> trailingRecords;

  BasicBlock(Function function, int id) {
    this.function = function;
    this.id = id;
  }

  public Function function() {
    return function;
  }

  /** An index for side tables, below {@link Function#blockIdLimit}. */
  public int id() {
    return id;
  }

  /** Empty if the block is only numbered. */
  public String name() {
    return name;
  }

  /** Names the block, adding a number if the function already has that name. */
  public void setName(String wanted) {
    name = function.names.rename(this, name, wanted);
  }

  public boolean isEntry() {
    return previous == null && !erased;
  }

  public boolean isErased() {
    return erased;
  }

  /** The block after this one in the function's text. */
  public @Nullable BasicBlock next() {
    return next;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public Instruction first() {
    return Objects.requireNonNull(first, "the block is empty");
  }

  public Instruction last() {
    return Objects.requireNonNull(last, "the block is empty");
  }

  public boolean hasTerminator() {
    return last instanceof Terminator;
  }

  public Terminator terminator() {
    if (last instanceof Terminator terminator) {
      return terminator;
    }
    throw new IllegalStateException("block '" + name + "' has no terminator");
  }

  public Instruction firstNonPhi() {
    Instruction instruction = first;
    while (instruction instanceof Phi) {
      instruction = instruction.next;
    }
    return Objects.requireNonNull(instruction, "the block has no terminator");
  }

  /** Whether only unwinding may lead here. */
  public boolean isExceptionPad() {
    return firstNonPhi().isExceptionPad();
  }

  /** A snapshot of the phis. */
  public List<Phi> phis() {
    List<Phi> phis = new ArrayList<>();
    for (Instruction instruction = first; instruction instanceof Phi phi; instruction = phi.next) {
      phis.add(phi);
    }
    return phis;
  }

  /** A snapshot of the instructions. */
  public List<Instruction> instructions() {
    List<Instruction> instructions = new ArrayList<>(size);
    for (Instruction instruction = first; instruction != null; instruction = instruction.next) {
      instructions.add(instruction);
    }
    return instructions;
  }

  @Override
  public Iterator<Instruction> iterator() {
    return new Iterator<>() {
      private @Nullable Instruction upcoming = first;

      @Override
      public boolean hasNext() {
        return upcoming != null;
      }

      @Override
      public Instruction next() {
        Instruction current = upcoming;
        if (current == null) {
          throw new NoSuchElementException();
        }
        if (current.block != BasicBlock.this) {
          throw new ConcurrentModificationException(
              "iterate over instructions() to remove those ahead");
        }
        upcoming = current.next;
        return current;
      }
    };
  }

  /** A snapshot with one entry for each edge; empty while there is no terminator. */
  public List<BasicBlock> successors() {
    return last instanceof Terminator terminator ? terminator.successors() : List.of();
  }

  /** A snapshot with one entry for each edge: a block that branches here twice is in it twice. */
  public List<BasicBlock> predecessors() {
    List<BasicBlock> predecessors = new ArrayList<>(edgeCount);
    for (Edge edge = firstEdge; edge != null; edge = edge.next) {
      predecessors.add(edge.source.block());
    }
    return predecessors;
  }

  /** The number of edges that lead here. */
  public int predecessorCount() {
    return edgeCount;
  }

  /** The source of the only edge that leads here, or null. */
  public @Nullable BasicBlock singlePredecessor() {
    return edgeCount == 1 ? uniquePredecessor() : null;
  }

  /** The block that all edges to here come from, or null. */
  public @Nullable BasicBlock uniquePredecessor() {
    for (Edge edge = firstEdge; edge != null; edge = edge.next) {
      if (edge.next == null) {
        return edge.source.block();
      }
      if (edge.next.source != edge.source) {
        break;
      }
    }
    return null;
  }

  /** The target of the only edge that leaves here, or null. */
  public @Nullable BasicBlock singleSuccessor() {
    return last instanceof Terminator terminator && terminator.successorCount() == 1
        ? terminator.successor(0)
        : null;
  }

  /** Adds an instruction at the very end, moving it if it is already in a block. */
  public <T extends Instruction> T append(T instruction) {
    insert(instruction, null);
    return instruction;
  }

  /** Adds an instruction at the very start, which is right for a phi. */
  public <T extends Instruction> T prepend(T instruction) {
    insert(instruction, first);
    return instruction;
  }

  /** Drops from each phi the entry for one edge from {@code predecessor}. */
  public void removePhiEntries(BasicBlock predecessor) {
    for (Phi phi : phis()) {
      phi.removeIncoming(predecessor);
    }
  }

  /** Makes the phis expect from {@code to} all that they expected from {@code from}. */
  public void replacePhiPredecessor(BasicBlock from, BasicBlock to) {
    for (Phi phi : phis()) {
      phi.replaceIncomingBlock(from, to);
    }
  }

  /** Makes every edge that leads here lead to {@code target}. Phis are left to the caller. */
  public void redirectPredecessorsTo(BasicBlock target) {
    while (firstEdge != null && target != this) {
      firstEdge.source.retarget(firstEdge, target);
    }
  }

  /**
   * Moves {@code start} and all after it to a new block, placed next, and jumps there. The phis of
   * the successors are updated.
   */
  public BasicBlock splitBefore(Instruction start, String tailName) {
    BasicBlock tail = function.insertBlockAfter(this, tailName);
    tail.takeFrom(start);
    append(new Jump(tail)).copyLocationFrom(start);
    return tail;
  }

  /**
   * Appends {@code start} and the rest of its block, with their debug records. If that includes a
   * terminator, the phis of its successors are updated.
   */
  public void takeFrom(Instruction start) {
    BasicBlock source = start.block();
    for (Instruction moving = start; moving != null; ) {
      Instruction following = moving.next;
      List<DebugRecord> records = moving.records;
      moving.records = null;
      if (records != null) {
        addTrailing(records);
      }
      append(moving);
      moving = following;
    }
    for (BasicBlock successor : Lists.distinct(successors())) {
      successor.replacePhiPredecessor(source, this);
    }
  }

  /** Changes only the order of the text. */
  public void moveAfter(BasicBlock anchor) {
    if (anchor != this) {
      function.unlinkBlock(this);
      function.linkBlock(this, anchor.next);
    }
  }

  /** Deletes a block that no other branches to; see {@link Function#eraseBlocks}. */
  public void erase() {
    function.eraseBlocks(List.of(this));
  }

  /** Whether a {@code blockaddress} may name this block, so that it must keep its identity. */
  public boolean isAddressTaken() {
    return addressLabel != NO_LABEL;
  }

  /** The {@code blockaddress} of this block. */
  public BlockAddress address() {
    if (addressLabel == NO_LABEL) {
      bindAddress(function.reserveBlockAddress());
    }
    return new BlockAddress(function.original(), addressLabel);
  }

  /** Makes an address from {@link Function#reserveBlockAddress} name this block. */
  public void bindAddress(BlockAddress address) {
    addressLabel = address.label();
    function.addressedBlocks.put(addressLabel, this);
  }

  void insert(Instruction instruction, @Nullable Instruction before) {
    if (instruction == before) {
      return;
    }
    if (instruction.functionOrNull() == function) {
      instruction.block().unlink(instruction);
    } else {
      if (instruction.block != null) {
        instruction.remove();
      }
      instruction.id = function.valueIdLimit++;
      instruction.name = function.names.rename(instruction, "", instruction.name);
    }
    link(instruction, before);
  }

  void link(Instruction instruction, @Nullable Instruction before) {
    Instruction after = before == null ? last : before.previous;
    instruction.block = this;
    instruction.previous = after;
    instruction.next = before;
    if (after == null) {
      first = instruction;
    } else {
      after.next = instruction;
    }
    if (before == null) {
      last = instruction;
    } else {
      before.previous = instruction;
    }
    size++;
    InstructionOrder.assign(instruction);
    if (before == null && trailingRecords != null && !(instruction instanceof Phi)) {
      instruction.adoptRecords(trailingRecords);
      trailingRecords = null;
    }
    if (instruction instanceof Terminator terminator) {
      for (Edge edge : terminator.edges) {
        edge.link();
      }
      function.cfgChanged();
    }
    function.instructionCount++;
    function.modifications++;
  }

  /** Takes an instruction out. Its debug records describe a point in the block, so they stay. */
  void unlink(Instruction instruction) {
    Instruction after = instruction.previous;
    Instruction before = instruction.next;
    if (after == null) {
      first = before;
    } else {
      after.next = before;
    }
    if (before == null) {
      last = after;
    } else {
      before.previous = after;
    }
    size--;
    List<DebugRecord> records = instruction.records;
    instruction.records = null;
    if (records != null && before != null) {
      before.adoptRecords(records);
    } else if (records != null) {
      List<DebugRecord> later = trailingRecords;
      trailingRecords = null;
      addTrailing(records);
      if (later != null) {
        addTrailing(later);
      }
    }
    if (instruction instanceof Terminator terminator) {
      for (Edge edge : terminator.edges) {
        edge.unlink();
      }
      function.cfgChanged();
    }
    instruction.block = null;
    instruction.previous = null;
    instruction.next = null;
    function.instructionCount--;
    function.modifications++;
  }

  private void addTrailing(List<DebugRecord> records) {
    for (DebugRecord orphan : records) {
      orphan.owner = null;
    }
    if (trailingRecords == null) {
      trailingRecords = records;
    } else {
      trailingRecords.addAll(records);
    }
  }

  /** The block as a branch names it: {@code %loop} or {@code %7}. */
  @Override
  public String toString() {
    return IrWriter.reference(this);
  }
}
