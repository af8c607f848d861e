package dev.assay.transform.cfg;

import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Call;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Invoke;
import dev.assay.ir.Jump;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Phi;
import dev.assay.ir.Resume;
import dev.assay.ir.Unreachable;
import dev.assay.ir.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns an {@code invoke} into a call when it cannot unwind, or when its handler would do nothing.
 */
final class Invokes {
  private final Site site;

  Invokes(Site site) {
    this.site = site;
  }

  boolean simplify(BasicBlock block) {
    if (!(block.terminator() instanceof Invoke invoke) || catchesHardwareFaults(block.function())) {
      return false;
    }
    if (!invoke.has(AttributeKind.NOUNWIND) && !isIdle(invoke.unwindTarget())) {
      return false;
    }
    site.disturb(block);
    Call call =
        Builder.before(invoke)
            .insert(
                new Call(
                    invoke.details(),
                    invoke.callee(),
                    invoke.operands().subList(0, invoke.operandCount() - 1)));
    call.setFlags(invoke.flags() & call.opcode().allowedFlags());
    call.setMetadata(invoke.metadata().with(Attachments.PROF, null).with(Attachments.LOOP, null));
    Builder.before(invoke).jump(invoke.normalTarget());
    invoke.unwindTarget().removePhiEntries(block);
    invoke.replaceAndErase(call);
    return true;
  }

  /** Whether a handler only cleans up, and then throws on or is undefined with nothing done. */
  private static boolean isIdle(BasicBlock handler) {
    if (!(handler.firstNonPhi() instanceof LandingPad pad)
        || !pad.isCleanup()
        || pad.operandCount() > 0) {
      return false;
    }
    Instruction next = afterMarkers(pad.next());
    Value thrown = pad;
    if (next instanceof Jump jump
        && afterMarkers(jump.target().firstNonPhi()) instanceof Resume resume) {
      next = resume;
      if (resume.value() instanceof Phi phi
          && phi.block() == resume.block()
          && phi.valueFrom(handler) == pad) {
        thrown = phi;
      }
    }
    return next instanceof Unreachable
        || (next instanceof Resume resume && resume.value().equals(thrown));
  }

  private static @Nullable Instruction afterMarkers(@Nullable Instruction start) {
    Instruction next = start;
    while (next instanceof Call call && call.intrinsic() == Intrinsic.LIFETIME_END) {
      next = call.next();
    }
    return next;
  }

  /** Under Windows' structured handling, a call that throws nothing can still reach its handler. */
  private static boolean catchesHardwareFaults(Function function) {
    return function.personality() instanceof Function personality
        && Set.of("__C_specific_handler", "_except_handler3", "_except_handler4")
            .contains(personality.name());
  }
}
