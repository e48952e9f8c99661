package dev.tachline.app.analyze;

import dev.tachline.app.logging.Printable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An element or some text. Every value that goes in is escaped, so a name can only be text. */
final class Html {
  private final @Nullable String tag;
  private final StringBuilder attributes = new StringBuilder();
  private final StringBuilder content = new StringBuilder();

  private Html(@Nullable String tag) {
    this.tag = tag;
  }

  static Html text(String text) {
    Html html = new Html(null);
    html.content.append(escape(text));
    return html;
  }

  /** {@code style} holds the element's classes, if any. */
  static Html of(String tag, String style, Html... children) {
    Html html = new Html(tag).add(List.of(children));
    return style.isEmpty() ? html : html.with("class", style);
  }

  static Html of(String tag, String style, String text) {
    return of(tag, style, text(text));
  }

  Html with(String attribute, String value) {
    attributes.append(' ').append(attribute).append("=\"").append(escape(value)).append('"');
    return this;
  }

  Html with(String attribute, double value) {
    return with(attribute, String.format(Locale.ROOT, "%.1f", value));
  }

  Html titled(String title) {
    return with("title", title);
  }

  Html add(Html child) {
    content.append(child);
    return this;
  }

  Html add(List<Html> children) {
    children.forEach(this::add);
    return this;
  }

  @Override
  public String toString() {
    return tag == null
        ? content.toString()
        : "<" + tag + attributes + ">" + content + "</" + tag + ">";
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    Printable.line(text)
        .chars()
        .forEach(
            each ->
                escaped.append(
                    switch (each) {
                      case '&' -> "&amp;";
                      case '<' -> "&lt;";
                      case '>' -> "&gt;";
                      case '"' -> "&quot;";
                      default -> String.valueOf((char) each);
                    }));
    return escaped.toString();
  }
}
