package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.arith.IntOp;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntType;

/**
 * The commonest integer instructions. Each has a class of its own only so that, before it is
 * compiled, the JVM sees a constant operation and inlines it.
 */
abstract class IntNode extends NarrowNode {
  final NarrowNode left;
  final NarrowNode right;
  private final int width;
  private final int flags;

  /** Whether all operands so far have passed the operation's quick test. */
  @CompilationFinal private boolean small;

  private IntNode(IntBinary binary, NarrowNode left, NarrowNode right) {
    this.left = left;
    this.right = right;
    this.width = ((IntType) binary.type()).bits();
    this.flags = binary.flags();
    this.small = binary.op().hasQuickTest(flags);
  }

  final long apply(IntOp op, long a, long b) {
    if (small) {
      if (op.isSmall(a, b, width)) {
        return op.apply(a, b, width);
      }
      CompilerDirectives.transferToInterpreterAndInvalidate();
      small = false;
    }
    if (op.isUndefined(a, b, width) || op.isPoison(a, b, width, flags)) {
      throw bail();
    }
    return op.apply(a, b, width);
  }

  static NarrowNode of(IntBinary binary, NarrowNode a, NarrowNode b) {
    IntOp op = binary.op();
    return switch (op) {
      case ADD ->
          new IntNode(binary, a, b) {
            @Override
            long compute(VirtualFrame frame) {
              return apply(IntOp.ADD, left.read(frame), right.read(frame));
            }
          };
      case SUB ->
          new IntNode(binary, a, b) {
            @Override
            long compute(VirtualFrame frame) {
              return apply(IntOp.SUB, left.read(frame), right.read(frame));
            }
          };
      case AND ->
          new IntNode(binary, a, b) {
            @Override
            long compute(VirtualFrame frame) {
              return apply(IntOp.AND, left.read(frame), right.read(frame));
            }
          };
      case OR ->
          new IntNode(binary, a, b) {
            @Override
            long compute(VirtualFrame frame) {
              return apply(IntOp.OR, left.read(frame), right.read(frame));
            }
          };
      case XOR ->
          new IntNode(binary, a, b) {
            @Override
            long compute(VirtualFrame frame) {
              return apply(IntOp.XOR, left.read(frame), right.read(frame));
            }
          };
      case SHL ->
          new IntNode(binary, a, b) {
            @Override
            long compute(VirtualFrame frame) {
              return apply(IntOp.SHL, left.read(frame), right.read(frame));
            }
          };
      case LSHR ->
          new IntNode(binary, a, b) {
            @Override
            long compute(VirtualFrame frame) {
              return apply(IntOp.LSHR, left.read(frame), right.read(frame));
            }
          };
      case MUL, ASHR, UDIV, SDIV, UREM, SREM ->
          new IntNode(binary, a, b) {
            @Override
            long compute(VirtualFrame frame) {
              return apply(op, left.read(frame), right.read(frame));
            }
          };
    };
  }
}
