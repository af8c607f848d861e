package dev.assay.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.ir.IrModule;
import dev.assay.text.IrPrinter;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkerTest {
  /** Links, and reads the printed result again, which fails if it still refers to a source. */
  private static String link(String... texts) {
    List<IrModule> modules =
        IntStream.range(0, texts.length).mapToObj(i -> IrReader.read(i + ".ll", texts[i])).toList();
    List<String> before = modules.stream().map(IrPrinter::print).toList();
    String linked = IrPrinter.print(Linker.link(modules));
    assertThat(modules.stream().map(IrPrinter::print)).isEqualTo(before);
    return IrPrinter.print(IrReader.read("linked.ll", linked));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "external global i32         | global i32 2             | global i32 2",
        "weak global i32 1           | global i32 2             | global i32 2",
        "global i32 1                | weak global i32 2        | global i32 1",
        "weak global i32 1           | weak global i32 2        | weak global i32 1",
        "linkonce global i32 1       | weak global i32 2        | weak global i32 2",
        "common global i32 0         | common global i64 0      | common global i64 0",
        "common global i64 0         | global i32 2             | global i32 2",
        "extern_weak global i32      | external global i32      | external global i32",
        "available_externally global i32 1 | linkonce_odr global i32 2 | linkonce_odr global i32 2",
        "appending global [1 x i16] [i16 1] | appending global [2 x i16] zeroinitializer |"
            + " appending global [3 x i16] [i16 1, i16 0, i16 0]"
      })
  void resolvesByLinkage(String first, String second, String winner) {
    assertThat(link("@g = " + first, "@g = " + second).lines().filter(line -> line.startsWith("@")))
        .containsExactly("@g = " + winner);
  }

  @Test
  void keepsLocalsApartAndSharedNamesIntact() {
    String linked =
        link(
            """
            @x = internal global i32 1
            @0 = private global i32 3
            @a = global [2 x ptr] [ptr @x, ptr @0]
            """,
            """
            @x = global i32 2
            @0 = private global i32 4
            @b = global [2 x ptr] [ptr @x, ptr @0]
            """);
    assertThat(linked)
        .contains(
            "@x.0 = internal global i32 1",
            "@x = global i32 2",
            "@1 = private global i32 4",
            "@a = global [2 x ptr] [ptr @x.0, ptr @0]",
            "@b = global [2 x ptr] [ptr @x, ptr @1]");
  }

  @Test
  void bindsCallsBlockAddressesAndMetadata() {
    String linked =
        link(
            """
            %s = type { i32 }
            declare i32 @f(...)
            define i32 @main() {
              %p = alloca %s
              %r = call i32 (...) @f(), !callees !{ptr @f}
              ret i32 %r
            }
            !llvm.module.flags = !{!0}
            !0 = !{i32 1, !"wchar_size", i32 4}
            """,
            """
            %s = type { i64 }
            @t = internal constant ptr blockaddress(@f, %end)
            define i32 @f() {
              %p = alloca %s
              br label %end
            end:
              ret i32 7
            }
            !llvm.module.flags = !{!0}
            !0 = !{i32 1, !"wchar_size", i32 4}
            """);
    assertThat(linked)
        .contains("blockaddress(@f, %end)", "!{ptr @f}", "type { i32 }", "type { i64 }")
        .containsOnlyOnce("wchar_size")
        .doesNotContain("declare");
  }

  @Test
  void refusesTwoDefinitions() {
    assertThatThrownBy(() -> link("@g = global i8 0", "\n@g = global i8 1"))
        .hasMessageStartingWith("1.ll:2:1: error: @g is already defined in 0.ll");
  }

  @Test
  void refusesDifferentMachines() {
    assertThatThrownBy(() -> link("target datalayout = \"e\"", "target datalayout = \"E\""))
        .hasMessageContaining("data layouts differ");
  }
}
