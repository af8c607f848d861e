package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Store;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import dev.assay.nodes.plan.Statements;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.semantics.Evaluator;
import dev.assay.semantics.FlaggedValue;
import dev.assay.semantics.ValueContract;
import java.util.ArrayList;
import java.util.List;

/** Evaluates a statement's instructions one by one on boxed values, with their full meaning. */
final class Fallback {
  /** An input is the index of a leaf, or the complement of the index of an earlier step. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Step(Instruction instruction, Builtin meaning, int[] inputs) {}

  private final Machine machine;

  @CompilationFinal(dimensions = 1)
  private final Operand[] leaves;

  private final Step[] steps;

  Fallback(Scope scope, Instruction root) {
    Statements statements = scope.plan.statements();
    List<Instruction> members = statements.members(root);
    List<Value> leafValues = new ArrayList<>();
    this.machine = scope.machine;
    this.steps = new Step[members.size()];
    for (int i = 0; i < steps.length; i++) {
      Instruction member = members.get(i);
      List<Value> values =
          member instanceof Terminator ? List.of(member.operand(0)) : statements.inputs(member);
      int[] inputs = new int[values.size()];
      for (int j = 0; j < inputs.length; j++) {
        if (statements.isFolded(values.get(j))) {
          inputs[j] = ~members.indexOf(values.get(j));
        } else {
          inputs[j] = leafValues.size();
          leafValues.add(values.get(j));
        }
      }
      steps[i] = new Step(member, meaning(scope, member), inputs);
    }
    this.leaves = scope.operands(leafValues);
  }

  Object evaluate(VirtualFrame frame) {
    return run(Operand.readAll(leaves, frame));
  }

  @TruffleBoundary
  private Object run(Object[] leafValues) {
    Object[] results = new Object[steps.length];
    for (int i = 0; i < steps.length; i++) {
      Step step = steps[i];
      Object[] operands = new Object[step.inputs().length];
      for (int j = 0; j < operands.length; j++) {
        int input = step.inputs()[j];
        operands[j] = input >= 0 ? leafValues[input] : results[~input];
      }
      machine.setCurrent(step.instruction());
      try {
        results[i] = step.meaning().call(operands);
      } catch (Fault fault) {
        throw fault.at(step.instruction());
      }
    }
    return results[steps.length - 1];
  }

  private static Builtin meaning(Scope scope, Instruction instruction) {
    Machine machine = scope.machine;
    boolean onVariable = scope.plan.variables().accessedBy(instruction) != null;
    return switch (instruction) {
      case Load load when onVariable -> {
        ValueContract contract = ValueContract.of(load);
        yield operands -> contract.enforce(machine, operands[0]);
      }
      case Store _ when onVariable -> operands -> operands[0];
      case Phi phi -> operands -> FlaggedValue.apply(machine, phi, operands[0]);
      case Branch _ -> operands -> machine.choices().require(operands[0], "the branch condition");
      case Switch _ -> operands -> machine.choices().require(operands[0], "the switch condition");
      case Call call -> scope.program.links().toIntrinsic(call)::call;
      default -> new Evaluator(machine).bind(instruction);
    };
  }
}
