package dev.assay.transform.edit;

import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.CallBranch;
import dev.assay.ir.CallSite;
import dev.assay.ir.IndirectBranch;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Copies instructions and blocks within a function, and remembers what stands for what. */
public final class Cloner {
  private final String suffix;
  private final Map<Value, Value> values = new HashMap<>();
  private final Map<BasicBlock, BasicBlock> blocks = new HashMap<>();

  /** Copies are named after their originals, with {@code suffix} added. */
  public Cloner(String suffix) {
    this.suffix = suffix;
  }

  /** Whether a program means the same with two of an instruction, each on some of the paths. */
  public static boolean canDuplicate(Instruction instruction) {
    if (instruction instanceof CallSite call
        && (call.has(AttributeKind.NODUPLICATE)
            || call.has(AttributeKind.CONVERGENT)
            || call.intrinsic() == Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL)) {
      return false;
    }
    return instruction.type() != SpecialType.TOKEN
        && !(instruction instanceof IndirectBranch || instruction instanceof CallBranch);
  }

  /** Makes copies use {@code replacement} where their originals use {@code original}. */
  public void map(Value original, Value replacement) {
    values.put(original, replacement);
  }

  /** What stands for a value: the value itself unless it was copied or mapped. */
  public Value valueFor(Value original) {
    return original instanceof LocalValue ? values.getOrDefault(original, original) : original;
  }

  /** What stands for a block: the block itself unless it was copied. */
  public BasicBlock blockFor(BasicBlock original) {
    return blocks.getOrDefault(original, original);
  }

  /** Copies one instruction to just before {@code anchor}, with its operands mapped. */
  public Instruction copyBefore(Instruction original, Instruction anchor) {
    Instruction copy = detachedCopy(original);
    remapOperands(copy);
    copy.insertBefore(anchor);
    values.put(original, copy);
    return copy;
  }

  /**
   * Copies blocks, with their debug records, to after {@code anchor}, and returns the copies in the
   * same order. Edges and values within the set are mapped, and a phi that was {@linkplain #map
   * mapped} beforehand is not copied. The caller adds the edges into the copies, and the phi
   * entries for those that leave them.
   */
  public List<BasicBlock> copyBlocks(List<BasicBlock> originals, BasicBlock anchor) {
    List<BasicBlock> copies = new ArrayList<>();
    for (BasicBlock original : originals) {
      BasicBlock copy =
          anchor
              .function()
              .insertBlockAfter(
                  copies.isEmpty() ? anchor : copies.getLast(), nameFor(original.name()));
      blocks.put(original, copy);
      copies.add(copy);
    }
    Map<Instruction, Instruction> made = new LinkedHashMap<>();
    for (BasicBlock original : originals) {
      for (Instruction instruction : original) {
        if (!(instruction instanceof Phi && values.containsKey(instruction))) {
          Instruction copy = blockFor(original).append(detachedCopy(instruction));
          made.put(instruction, copy);
          values.put(instruction, copy);
        }
      }
    }
    made.forEach(
        (original, copy) -> {
          remapOperands(copy);
          remapBlocks(copy);
          original
              .debugRecords()
              .forEach(record -> copy.addDebugRecord(record.copy(this::valueFor)));
        });
    return copies;
  }

  private Instruction detachedCopy(Instruction original) {
    Instruction copy = original.copy();
    copy.setName(nameFor(original.name()));
    return copy;
  }

  private String nameFor(String original) {
    return original.isEmpty() ? "" : original + suffix;
  }

  private void remapOperands(Instruction copy) {
    for (int i = 0; i < copy.operandCount(); i++) {
      copy.setOperand(i, valueFor(copy.operand(i)));
    }
  }

  private void remapBlocks(Instruction copy) {
    if (copy instanceof Phi phi) {
      for (int i = 0; i < phi.incomingCount(); i++) {
        phi.setIncomingBlock(i, blockFor(phi.incomingBlock(i)));
      }
    } else if (copy instanceof Terminator terminator) {
      for (int i = 0; i < terminator.successorCount(); i++) {
        terminator.setSuccessor(i, blockFor(terminator.successor(i)));
      }
    }
  }
}
