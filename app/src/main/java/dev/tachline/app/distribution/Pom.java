package dev.tachline.app.distribution;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** A library's POM, in the local repository where Maven has put it and its parents. */
final class Pom {
  private final Path versionFolder;
  private final Node project;

  Pom(Path versionFolder) throws IOException {
    this.versionFolder = versionFolder;
    Path file = versionFolder.resolve(artifact() + "-" + version() + ".pom");
    try {
      DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultInstance();
      parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      project = parsers.newDocumentBuilder().parse(file.toFile()).getDocumentElement();
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException(file + " is not a POM: " + e.getMessage(), e);
    }
  }

  String group() {
    return Stream.concat(texts("groupId"), texts("parent", "groupId")).findFirst().orElseThrow();
  }

  String artifact() {
    return above(1).getFileName().toString();
  }

  String version() {
    return versionFolder.getFileName().toString();
  }

  /** The names of the licences that it offers, or that its nearest parent does. */
  List<String> licences() throws IOException {
    List<String> own = texts("licenses", "license", "name").toList();
    if (!own.isEmpty() || texts("parent").findAny().isEmpty()) {
      return own;
    }
    Path repository = above(2 + group().split("\\.", -1).length);
    Path parentGroup = repository.resolve(parent("groupId").replace('.', '/'));
    return new Pom(parentGroup.resolve(parent("artifactId")).resolve(parent("version"))).licences();
  }

  private Path above(int levels) {
    return versionFolder.resolve("../".repeat(levels)).normalize();
  }

  private String parent(String field) {
    return texts("parent", field).findFirst().orElseThrow();
  }

  private Stream<String> texts(String... path) {
    Stream<Node> nodes = Stream.of(project);
    for (String name : path) {
      nodes = nodes.flatMap(Pom::children).filter(node -> node.getNodeName().equals(name));
    }
    return nodes.map(node -> node.getTextContent().strip());
  }

  private static Stream<Node> children(Node node) {
    NodeList children = node.getChildNodes();
    return IntStream.range(0, children.getLength()).mapToObj(children::item);
  }
}
