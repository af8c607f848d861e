package dev.assay.fuzz.reduce;

import dev.assay.ir.IrModule;
import java.util.List;

/**
 * One kind of simplification.
 *
 * @param places gives an action for each place in a module where it applies. An action may find
 *     that an earlier one has removed its place, and may leave IR that the verifier refuses.
 * @param combinable whether it is worth trying at many places at once
 */
record Edit(java.util.function.Function<IrModule, List<Runnable>> places, boolean combinable) {}
