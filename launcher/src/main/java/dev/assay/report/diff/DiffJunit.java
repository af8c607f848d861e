package dev.assay.report.diff;

import dev.assay.validate.Verdict;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * JUnit XML: a test case for each function, which fails if it differs and is skipped if it is
 * inconclusive.
 */
final class DiffJunit {
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  private DiffJunit() {}

  /** {@code errors} has the message for each file that could not be read. */
  static String of(List<DiffResult> results, Map<String, String> errors) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "assay diff");
      xml.writeAttribute("tests", String.valueOf(results.size() + errors.size()));
      xml.writeAttribute("failures", count(results, Verdict.DIFFER));
      xml.writeAttribute("skipped", count(results, Verdict.INCONCLUSIVE));
      xml.writeAttribute("errors", String.valueOf(errors.size()));
      for (DiffResult result : results) {
        String element =
            switch (result.judgement().verdict()) {
              case AGREE -> "system-out";
              case DIFFER -> "failure";
              case INCONCLUSIVE -> "skipped";
            };
        writeCase(
            xml, result.file(), result.function(), element, result.headline(), result.details());
      }
      for (Map.Entry<String, String> error : errors.entrySet()) {
        writeCase(
            xml,
            error.getKey(),
            "reading",
            "error",
            "the file could not be compared",
            List.of(error.getValue()));
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new AssertionError("writing to a string cannot fail", e);
    }
    return text + "\n";
  }

  private static void writeCase(
      XMLStreamWriter xml,
      String file,
      String name,
      String element,
      String headline,
      List<String> details)
      throws XMLStreamException {
    xml.writeCharacters("\n  ");
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", legal(file));
    xml.writeAttribute("name", legal(name));
    xml.writeStartElement(element);
    if (!element.equals("system-out")) {
      xml.writeAttribute("message", legal(headline));
    }
    xml.writeCharacters(
        legal(
            Stream.concat(Stream.of(headline), details.stream())
                .collect(Collectors.joining("\n"))));
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private static String count(List<DiffResult> results, Verdict verdict) {
    return String.valueOf(
        results.stream().filter(result -> result.judgement().verdict() == verdict).count());
  }

  /** XML has no way at all to write most control characters. */
  private static String legal(String text) {
    return NOT_XML.matcher(text).replaceAll("?");
  }
}
