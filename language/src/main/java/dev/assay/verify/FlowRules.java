package dev.assay.verify;

import dev.assay.ir.Argument;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of SSA form: the shape of blocks, the entries of phis, and dominance. */
final class FlowRules {
  private final Function function;
  private final DominatorTree dominators;

  // Scratch space by block id, left clean after each phi.
  private final int[] unmatchedEdges;
  private final @Nullable Value[] incoming;

  FlowRules(Function function) {
    this.function = function;
    dominators = new DominatorTree(function);
    unmatchedEdges = new int[function.blockIdLimit()];
    incoming = new Value[function.blockIdLimit()];
  }

  /** What must hold before anything may walk the graph. */
  static void checkShape(Function function, List<BasicBlock> blocks) {
    for (BasicBlock block : blocks) {
      if (!block.hasTerminator()) {
        throw InvalidIrException.at(function, "block " + block + " has no terminator");
      }
      for (Instruction instruction = block.first();
          instruction != null;
          instruction = instruction.next()) {
        if (instruction instanceof Terminator && instruction.next() != null) {
          throw InvalidIrException.at(instruction, "a terminator must be last in its block");
        }
        if (instruction instanceof Phi
            && instruction.previous() != null
            && !(instruction.previous() instanceof Phi)) {
          throw InvalidIrException.at(instruction, "phis must come first in their block");
        }
      }
      Terminator terminator = block.terminator();
      for (int i = 0; i < terminator.successorCount(); i++) {
        BasicBlock successor = terminator.successor(i);
        if (successor.isErased() || !successor.function().equals(function)) {
          throw InvalidIrException.at(
              terminator, "the target " + successor + " is not in this function");
        }
        if (successor.isEntry()) {
          throw InvalidIrException.at(terminator, "nothing may branch to the entry block");
        }
      }
    }
  }

  void checkOperands(Instruction user) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) instanceof LocalValue value) {
        boolean placed =
            value instanceof Instruction definition
                ? definition.isAttached()
                : !((Argument) value).isPlaceholder();
        if (!placed || !value.function().equals(function)) {
          throw InvalidIrException.at(
              user, "operand " + value.reference() + " is not in this function");
        }
        if (!(user instanceof Phi)
            && !dominators.dominates(value, user)
            && !isPassedAsMetadata(user, i)) {
          throw notDominated(value, user);
        }
      }
    }
  }

  void checkPhis(BasicBlock block) {
    if (!(block.first() instanceof Phi)) {
      return;
    }
    List<BasicBlock> predecessors = block.predecessors();
    for (Phi phi : block.phis()) {
      for (BasicBlock predecessor : predecessors) {
        unmatchedEdges[predecessor.id()]++;
      }
      for (int i = 0; i < phi.incomingCount(); i++) {
        checkEntry(phi, i);
      }
      for (BasicBlock predecessor : predecessors) {
        if (unmatchedEdges[predecessor.id()] > 0) {
          throw InvalidIrException.at(
              phi, "the phi needs an entry for each edge from " + predecessor);
        }
        incoming[predecessor.id()] = null;
      }
    }
  }

  private void checkEntry(Phi phi, int index) {
    BasicBlock from = phi.incomingBlock(index);
    Value value = phi.incomingValue(index);
    if (from.isErased() || !from.function().equals(function)) {
      throw InvalidIrException.at(phi, "the incoming block " + from + " is not in this function");
    }
    Value earlier = incoming[from.id()];
    if (unmatchedEdges[from.id()]-- == 0) {
      throw InvalidIrException.at(
          phi,
          earlier == null
              ? from + " is not a predecessor of this block"
              : "the phi has more entries for " + from + " than there are edges");
    }
    if (earlier != null && !earlier.equals(value)) {
      throw InvalidIrException.at(phi, "the phi has different values for " + from);
    }
    incoming[from.id()] = value;
    if (!dominators.dominates(value, phi.operandUse(index))) {
      throw notDominated(value, phi);
    }
  }

  private static boolean isPassedAsMetadata(Instruction user, int index) {
    return user instanceof CallSite call
        && index < call.functionType().parameters().size()
        && call.functionType().parameters().get(index) == SpecialType.METADATA;
  }

  private static InvalidIrException notDominated(Value value, Instruction user) {
    return InvalidIrException.at(
        user,
        value.equals(user) && !(user instanceof Phi)
            ? "only a phi may use its own result"
            : "the definition of " + value.reference() + " does not dominate this use");
  }
}
