package dev.assay.transform.loop;

import dev.assay.arith.CastOp;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.Cast;
import dev.assay.ir.Constants;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Load;
import dev.assay.ir.flow.Loop;

/**
 * Tests what a loop has loaded in its own type, so that the load can fold into the compare.
 *
 * <pre>
 * %c = zext i8 %byte to i32
 * %more = icmp slt i32 %c, 240    =&gt;    %more = icmp ult i8 %byte, 240
 * </pre>
 */
final class ExitTestNarrowing {
  private ExitTestNarrowing() {}

  static void run(Loop loop) {
    for (BasicBlock block : loop.ownBlocks()) {
      if (block.terminator() instanceof Branch branch
          && branch.condition() instanceof IntCompare test
          && test.predicate().isSigned()
          && test.left() instanceof Cast extension
          && extension.op() == CastOp.ZEXT
          && extension.hasOneUse()
          && extension.value() instanceof Load load
          && load.type() instanceof IntType(int bits)
          && test.right() instanceof IntConstant limit
          && limit.value().fitsUnsigned(bits)
          && loop.isExiting(block)) {
        IntCompare narrow =
            Builder.before(test)
                .compare(
                    test.predicate().unsigned(),
                    load,
                    Constants.integer(limit.value().trunc(bits)));
        narrow.takeName(test);
        test.replaceAndErase(narrow);
        extension.erase();
      }
    }
  }
}
