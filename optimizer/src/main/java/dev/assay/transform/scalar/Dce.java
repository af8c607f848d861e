package dev.assay.transform.scalar;

import dev.assay.ir.Function;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.transform.edit.DeadCode;

/**
 * Deletes the instructions that no effect depends on, even if they use each other in a cycle.
 *
 * <pre>
 *   %unused = mul i32 %a, %b
 *   ret i32 %a                    =>    ret i32 %a
 * </pre>
 */
public final class Dce implements Pass {
  @Override
  public String name() {
    return "dce";
  }

  @Override
  public void run(Function function, PassContext context) {
    DeadCode.sweep(function);
  }
}
