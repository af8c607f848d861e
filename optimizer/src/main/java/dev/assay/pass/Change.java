package dev.assay.pass;

import dev.assay.ir.Function;
import java.util.List;

/**
 * What one pass did to one function. It has passed the verifier.
 *
 * @param function the function in the module, which later passes go on changing
 * @param before a copy from before the pass, which never changes
 * @param after a copy from after it, in which what survived has the same id; usually the next kept
 *     change's {@code before}
 * @param decisions those that the pass made, refusals included
 */
public record Change(
    Pass pass,
    Function function,
    Function before,
    Function after,
    List<RecordedDecision> decisions) {}
