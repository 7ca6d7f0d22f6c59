package dev.decant.load;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.format.Readers;
import dev.decant.load.Members.Member;
import dev.decant.options.TableOptions;
import dev.decant.options.UnpackOptions;
import dev.decant.report.Reporter;
import dev.decant.source.Origin;
import dev.decant.unpack.Unpacker;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Lists what is to have a table of its own among files: an archive's members, a workbook's sheets, a folder's files. */
final class FileMembers {
    private static final Pattern ENDINGS =
            Pattern.compile("(?i)(?<=.)(\\.[a-z]\\w{0,6})?(\\.(" + UnpackOptions.COMPRESSION_ENDINGS + "))?$");

    private FileMembers() {}

    /** What is named directly is looked into, if each is an archive or each is a workbook. */
    static List<Member> of(List<Origin> origins, TableOptions options, LoadContext context) throws IOException {
        for (Origin origin : origins) {
            if (origin.kind() == Origin.Kind.STREAM || origin.kind() == Origin.Kind.PAGED) {
                throw DecantException.usage(
                        Place.of(origin.name()),
                        "a name that ends in .* reads its source once for each table, which a pipe or a paged API does not allow",
                        "save it to a file first, or give the table a name");
            }
        }
        boolean isFolder = options.source.from.stream()
                .anyMatch(from -> from.endsWith("/")
                        || new File(context.base().toFile(), from).isDirectory()
                        || (new File(from).isAbsolute() && new File(from).isDirectory()));
        List<Member> inner = isFolder ? List.of() : inside(origins, options);
        return inner.isEmpty()
                ? origins.stream().map(origin -> file(origin, context)).toList()
                : inner;
    }

    private static List<Member> inside(List<Origin> origins, TableOptions options) throws IOException {
        Unpacker unpacker = new Unpacker(options.unpack, Reporter.SILENT);
        Readers readers = new Readers(options.read, options.decode, Reporter.SILENT);
        List<Member> members = new ArrayList<>();
        List<Member> sheets = new ArrayList<>();
        List<Place> plain = new ArrayList<>();
        for (int index = 0; index < origins.size() && plain.isEmpty(); index++) {
            unpacker.unpack(origins.get(index), input -> {
                String member = input.place().member();
                if (!member.isEmpty()) {
                    List<String> glob = List.of(Members.escaped(member));
                    members.add(new Member(member, stem(member), narrowed -> narrowed.unpack.members = glob));
                    return;
                }
                List<String> names = readers.sheetsOf(input);
                names.forEach(name -> sheets.add(new Member(name, name, narrowed -> narrowed.read.sheet = name)));
                plain.addAll(names.isEmpty() ? List.of(input.place()) : List.of());
            });
        }
        boolean isMixed = !plain.isEmpty() || (!members.isEmpty() && !sheets.isEmpty());
        return isMixed ? List.of() : members.isEmpty() ? sheets : members;
    }

    private static Member file(Origin origin, LoadContext context) {
        Path file = origin.localFile();
        Path base = context.base().toAbsolutePath();
        String from = file == null
                ? origin.name()
                : (file.startsWith(base) ? Path.of(".").resolve(base.relativize(file)) : file).toString();
        if (!origin.values().isEmpty() && file == null) {
            throw DecantException.usage(
                    Place.of(origin.name()),
                    "a name that ends in .* makes a table for each file, and these are one source's days or parts",
                    "give the table a name");
        }
        return new Member(
                origin.name(),
                stem(origin.name().replaceFirst("(?s)(?<=://)(.*?)\\?.*", "$1")),
                narrowed -> narrowed.source.from = List.of(from));
    }

    private static String stem(String path) {
        return ENDINGS.matcher(path.replaceFirst("(?s).*[/!\\\\]", "")).replaceFirst("");
    }
}
