package dev.decant.dist;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** The third-party notices: the licences that each library's pom declares, and the texts that its jar carries. */
final class Notices {
    private static final Pattern LEGAL =
            Pattern.compile("(?i)(.*/)?[^/]*(licen[cs]e|notice|copying)[^/]*(?<!\\.class)");
    private static final String RULE = "\n" + "=".repeat(80) + "\n";
    private static final String PREFACE = """
            Decant is distributed with the libraries below, each under its own licence. Their jars are unchanged.
            The licence and notice files that the jars carry follow the list.
            """;

    private Notices() {}

    /** The jars lie in a Maven repository. */
    static String of(List<Path> jars) throws IOException {
        StringBuilder notices = new StringBuilder(PREFACE);
        Map<String, List<String>> carriers = new LinkedHashMap<>();
        for (Path jar :
                jars.stream().sorted(Comparator.comparing(Path::getFileName)).toList()) {
            String name = jar.getFileName().toString();
            notices.append('\n').append(name).append('\n');
            for (Element licence : licences(jar.resolveSibling(name.replaceFirst("(-nolib)?\\.jar$", ".pom")))) {
                String line = licence.select("> name").text() + " "
                        + licence.select("> url").text();
                notices.append("    ").append(line.strip()).append('\n');
            }
            for (String text : legalTexts(jar)) {
                carriers.computeIfAbsent(text, unseen -> new ArrayList<>()).add(name);
            }
        }
        carriers.forEach((text, names) -> notices.append(RULE + String.join("\n", names) + RULE + "\n" + text + "\n"));
        return notices.toString();
    }

    /** A pom that names none has its parent's. */
    private static List<Element> licences(Path file) throws IOException {
        Document pom = Jsoup.parse(file, null, "", Parser.xmlParser());
        List<Element> licences = pom.select("project > licenses > license");
        if (!licences.isEmpty()) {
            return licences;
        }
        Element parent = pom.selectFirst("project > parent");
        if (parent == null) {
            throw new IOException(file + " declares no licence");
        }
        String parentGroup = parent.select("groupId").text();
        String group = pom.select("project > groupId").text();
        int depth = (group.isEmpty() ? parentGroup : group).split("\\.").length + 2;
        String artifact = parent.select("artifactId").text();
        String version = parent.select("version").text();
        Path name = Path.of(parentGroup.replace('.', '/'), artifact, version, artifact + "-" + version + ".pom");
        return licences(file.resolveSibling("../".repeat(depth)).resolve(name).normalize());
    }

    private static List<String> legalTexts(Path jar) throws IOException {
        List<String> texts = new ArrayList<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (LEGAL.matcher(entry.getName()).matches()) {
                    String text = new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
                    texts.add(text.replace("\r\n", "\n").strip());
                }
            }
        }
        return texts;
    }
}
