package dev.assay.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.oracle.truffle.api.debug.Breakpoint;
import com.oracle.truffle.api.debug.DebugStackFrame;
import com.oracle.truffle.api.debug.Debugger;
import com.oracle.truffle.api.debug.DebuggerSession;
import com.oracle.truffle.tools.profiler.CPUSampler;
import com.oracle.truffle.tools.profiler.ProfilerNode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PolyglotTest {
  private static final String TEXT =
      """
      declare i64 @strlen(ptr)
      declare ptr @malloc(i64)
      declare void @exit(i32)
      define i32 @divide(i32 %a, i32 %b) {
        %q = sdiv i32 %a, %b
        ret i32 %q
      }
      define i32 @half(i32 %a) {
        %r = call i32 @divide(i32 %a, i32 2)
        ret i32 %r
      }
      define { i1, double, i128 } @mixed(i1 %flag, float %x, <2 x i64> %lanes) {
        %not = xor i1 %flag, true
        %wide = fpext float %x to double
        %joined = bitcast <2 x i64> %lanes to i128
        %r0 = insertvalue { i1, double, i128 } poison, i1 %not, 0
        %r1 = insertvalue { i1, double, i128 } %r0, double %wide, 1
        %r2 = insertvalue { i1, double, i128 } %r1, i128 %joined, 2
        ret { i1, double, i128 } %r2
      }
      define i8 @increment(i8 %x) {
        %r = add nsw i8 %x, 1
        ret i8 %r
      }
      define i32 @apply(ptr %callee) {
        %r = call i32 %callee(i32 10)
        ret i32 %r
      }
      define void @spin() {
      entry:
        br label %loop
      loop:
        br label %loop
      }
      """;

  private final Context context = Context.create("assay");
  private final Source source = Source.newBuilder("assay", TEXT, "sample.ll").buildLiteral();

  @AfterEach
  void close() {
    context.close(true);
  }

  @Test
  void functionsAreMembersOfTheModuleAndOfTheBindings() {
    Value module = context.eval(source);
    assertThat(module.getMemberKeys()).contains("divide", "strlen").doesNotContain("other");
    assertThat(module.getMember("divide").execute(-84, 2).asInt()).isEqualTo(-42);
    assertThat(context.getBindings("assay").getMember("half").execute(9).asInt()).isEqualTo(4);
    assertThat(module.invokeMember("apply", module.getMember("half")).asInt()).isEqualTo(5);
  }

  @Test
  void valuesConvertBothWays() {
    Value module = context.eval(source);
    Value result = module.invokeMember("mixed", true, 1.5f, ProxyArray.fromArray(5, 1));
    assertThat(result.getArrayElement(0).asBoolean()).isFalse();
    assertThat(result.getArrayElement(1).asDouble()).isEqualTo(1.5);
    assertThat(result.getArrayElement(2).asBigInteger())
        .isEqualTo(BigInteger.ONE.shiftLeft(64).add(BigInteger.valueOf(5)));
    assertThat(module.invokeMember("increment", 255).asInt()).isZero();
    assertThat(module.invokeMember("increment", 127)).hasToString("i8 poison");
    assertThatThrownBy(() -> module.invokeMember("increment", 256))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> module.invokeMember("increment"))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void pointersAreCheckedArraysOfBytes() {
    Value module = context.eval(source);
    assertThat(module.invokeMember("strlen", "héllo").asLong()).isEqualTo(6);
    Value bytes = module.invokeMember("malloc", 3);
    bytes.setArrayElement(0, 65);
    assertThat(bytes.getArraySize()).isEqualTo(3);
    assertThat(bytes.getArrayElement(0).asByte()).isEqualTo((byte) 65);
    assertThatThrownBy(() -> bytes.getArrayElement(1)).hasMessageContaining("undef");
    bytes.setArrayElement(1, 0);
    assertThat(module.invokeMember("strlen", bytes).asLong()).isEqualTo(1);
  }

  @Test
  void failuresAreGuestExceptions() {
    Value module = context.eval(source);
    assertThatThrownBy(() -> module.invokeMember("divide", 1, 0))
        .isInstanceOfSatisfying(
            PolyglotException.class, e -> assertThat(e.isInternalError()).isFalse())
        .hasMessageContainingAll("division by zero", "sample.ll:5");
    assertThatThrownBy(() -> module.invokeMember("exit", 3))
        .isInstanceOfSatisfying(
            PolyglotException.class, e -> assertThat(e.getExitStatus()).isEqualTo(3));
    assertThatThrownBy(() -> context.eval("assay", "\ndefine i32 @f() { ret i33 0 }"))
        .isInstanceOfSatisfying(
            PolyglotException.class,
            e -> {
              assertThat(e.isSyntaxError()).isTrue();
              assertThat(e.getSourceLocation().getStartLine()).isEqualTo(2);
            });
  }

  @Test
  void anEndlessCallEndsAtTheStepLimit() {
    try (Context limited = Context.newBuilder("assay").option("assay.MaxSteps", "1000").build()) {
      Value module = limited.eval(source);
      assertThatThrownBy(() -> module.invokeMember("spin")).hasMessageContaining("limit reached");
      assertThat(module.invokeMember("half", 8).asInt()).isEqualTo(4);
    }
  }

  @Test
  void theDebuggerStopsShowsTheStackAndSteps() {
    List<String> seen = new ArrayList<>();
    try (DebuggerSession session =
        Debugger.find(context.getEngine())
            .startSession(
                event -> {
                  DebugStackFrame top = event.getTopStackFrame();
                  StringBuilder stop = new StringBuilder();
                  event
                      .getStackFrames()
                      .forEach(
                          frame -> stop.append(frame.isInternal() ? "" : frame.getName() + " "));
                  top.getScope()
                      .getDeclaredValues()
                      .forEach(
                          value ->
                              stop.append(value.getName() + "=" + value.toDisplayString() + " "));
                  seen.add(stop + "line " + event.getSourceSection().getStartLine());
                  event.prepareStepOver(1);
                })) {
      session.install(Breakpoint.newBuilder(source.getURI()).lineIs(5).build());
      assertThat(context.eval(source).invokeMember("half", 84).asInt()).isEqualTo(42);
    }
    assertThat(seen.getFirst()).isEqualTo("divide half %a=i32 84 %b=i32 2 line 5");
    assertThat(seen.get(1)).contains("%q=i32 42").endsWith("line 6");
    assertThat(seen.getLast()).startsWith("half").endsWith("line 10");
  }

  @Test
  void theSamplerSeesARunningFunctionWhichCanBeCancelled() throws InterruptedException {
    CPUSampler sampler = CPUSampler.find(context.getEngine());
    Value module = context.eval(source);
    sampler.setCollecting(true);
    CompletableFuture<Void> spinning =
        CompletableFuture.runAsync(() -> module.invokeMember("spin"));
    List<String> names = List.of();
    for (int attempt = 0; attempt < 3000 && !names.contains("spin"); attempt++) {
      Thread.sleep(10);
      names =
          sampler.getDataList().stream()
              .flatMap(data -> data.getThreadData().values().stream())
              .flatMap(Collection::stream)
              .flatMap(host -> host.getChildren().stream())
              .map(ProfilerNode::getRootName)
              .toList();
    }
    sampler.close();
    context.close(true);
    assertThat(names).contains("spin");
    assertThatThrownBy(spinning::join)
        .cause()
        .isInstanceOfSatisfying(PolyglotException.class, e -> assertThat(e.isCancelled()).isTrue());
  }
}
