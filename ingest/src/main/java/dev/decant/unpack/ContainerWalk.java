package dev.decant.unpack;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.flow.InputSet;
import dev.decant.options.UnpackOptions;
import dev.decant.source.Content;
import dev.decant.source.Glob;
import dev.decant.source.NotData;
import dev.decant.source.Origin;
import dev.decant.unpack.Archive.Member;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One walk down through the containers of one origin. */
final class ContainerWalk {
    /** How {@code members} bears on a payload. */
    private enum Choice {
        /** Read it if it is data: no glob was given, or one matched an archive around it. */
        IF_DATA,
        /** A glob matched it. */
        NAMED,
        /** Look only for matching members inside it. */
        UNMATCHED
    }

    /** How far to read on for a checksum. It takes about a second, and stays short of the limit on expansion. */
    private static final long DAMAGE_SEARCH_BYTES = 512L << 20;

    private static final Pattern COMPRESSION = Pattern.compile("(?i)\\.(" + UnpackOptions.COMPRESSION_ENDINGS + ")$");

    private final List<Glob> globs;
    private final Meter meter;
    private final InputSet.Visitor visitor;
    private final List<String> skipped = new ArrayList<>();
    private final List<String> unmatched = new ArrayList<>();
    private final Map<String, Integer> nameCounts = new HashMap<>();
    private final Content content;
    private boolean hasVisited;

    ContainerWalk(Content content, List<Glob> globs, Meter meter, InputSet.Visitor visitor) {
        this.content = content;
        this.globs = globs;
        this.meter = meter;
        this.visitor = visitor;
    }

    /** Visits the inputs, and returns the names of the members that were skipped as not data. */
    List<String> through(Origin origin) throws IOException {
        try (Payload payload = Payload.of(origin, content, new CountedStream(content.open(), meter::consume))) {
            open(payload, globs.isEmpty() ? Choice.IF_DATA : Choice.UNMATCHED, 0, false);
        }
        if (!hasVisited) {
            throw nothingToRead(Place.of(origin.name()));
        }
        return skipped;
    }

    /** The members that were left out, but would match if they were not compressed or were in lower case. */
    List<String> nearMisses() {
        return unmatched.isEmpty()
                ? List.of()
                : unmatched.stream()
                        .filter(member -> !NotData.isLitter(member))
                        .filter(member -> {
                            String plain = COMPRESSION.matcher(member).replaceFirst("");
                            int start = Math.max(plain.lastIndexOf('/'), plain.lastIndexOf('!')) + 1;
                            return Stream.of(plain, plain.substring(start))
                                    .flatMap(name -> Stream.of(name, name.toLowerCase(Locale.ROOT)))
                                    .anyMatch(name -> globs.stream().anyMatch(glob -> glob.matches(name)));
                        })
                        .toList();
    }

    private void open(Payload payload, Choice choice, int depth, boolean wasCompressed) throws IOException {
        Signature signature = Signature.of(payload);
        if (signature == Signature.DATA || signature == Signature.DOCUMENT || signature == Signature.OBSOLETE) {
            arrive(payload, choice, signature);
            return;
        }

        CorruptInput damage = new CorruptInput(payload.place(), signature);
        if (signature.isCompression()) {
            meter.requireDepth(depth + 1, payload.place());
            InputStream bytes = damage.guardStream(() -> decompress(signature, payload));
            try (Payload inner = payload.inner(signature, payload.place(), counted(payload.ahead(bytes), payload))) {
                openUnpacked(inner, signature, choice, depth + 1);
            }
            return;
        }
        try (Archive archive = openArchive(signature, payload, damage)) {
            if (archive.isOfficeFile()) {
                arrive(payload, choice, Signature.DATA);
                return;
            }
            // A tar.gz is one archive, not two.
            int level = signature == Signature.TAR && wasCompressed ? depth : depth + 1;
            meter.requireDepth(level, payload.place());
            for (Member member = damage.nextOf(archive); member != null; member = damage.nextOf(archive)) {
                meter.addMember();
                enter(payload, signature, member, choice, level);
            }
        }
    }

    private void enter(Payload archive, Signature signature, Member member, Choice outer, int depth)
            throws IOException {
        if (member.type() == Archive.Type.FOLDER) {
            return;
        }
        String name = member.name().replace('\\', '/');
        while (name.startsWith("./")) {
            name = name.substring(2);
        }
        Place place = uniquePlace(archive.place(), name);
        Choice choice = choose(name, place, outer);
        boolean isUnreadable = member.type() == Archive.Type.SPECIAL || NotData.isLitter(name);
        if (choice == Choice.UNMATCHED && (isUnreadable || member.type() == Archive.Type.ENCRYPTED)) {
            unmatched.add(place.member());
        } else if (isUnreadable || (choice == Choice.IF_DATA && NotData.isDocument(name))) {
            skipped.add(place.member());
        } else if (member.type() == Archive.Type.ENCRYPTED) {
            throw CorruptInput.encrypted(place);
        } else {
            if (choice != Choice.UNMATCHED) {
                meter.foresee(member.size());
            }
            InputStream bytes = new CorruptInput(place, signature).guardStream(member.content());
            // A tar's members need no unpacking.
            InputStream unpacked = signature == Signature.TAR ? bytes : archive.ahead(bytes);
            try (Payload inner = archive.inner(signature, place, counted(unpacked, archive))) {
                openUnpacked(inner, signature, choice, depth);
            }
        }
    }

    /** Deflated data is checked only at its end, so damage first shows as nonsense to whoever reads it. */
    private void openUnpacked(Payload inner, Signature container, Choice choice, int depth) throws IOException {
        try {
            open(inner, choice, depth, container.isCompression());
        } catch (DecantException e) {
            boolean isDeflated = container == Signature.GZIP || container == Signature.ZIP;
            if (isDeflated
                    && !content.isArriving()
                    && e.failure() == Failure.BAD_DATA
                    && e.getCause() == null
                    && e.place().name().startsWith(inner.place().name())) {
                inner.skipOn(DAMAGE_SEARCH_BYTES);
            }
            throw e;
        }
    }

    /** Each layer is held to the limit by itself, so that the bytes of a tar.gz do not count twice. */
    private InputStream counted(InputStream unpacked, Payload container) {
        return new CountedStream(unpacked, count -> meter.produce(container.layer(), count));
    }

    private void arrive(Payload payload, Choice choice, Signature signature) throws IOException {
        String member = payload.place().member();
        if (!member.isEmpty() && choice == Choice.UNMATCHED) {
            unmatched.add(member);
        } else if (!member.isEmpty() && choice == Choice.IF_DATA && signature == Signature.DOCUMENT) {
            skipped.add(member);
        } else if (signature == Signature.OBSOLETE) {
            throw CorruptInput.unsupported(payload.place(), signature + " data");
        } else {
            hasVisited = true;
            visitor.visit(payload);
        }
    }

    private Choice choose(String name, Place place, Choice outer) {
        String lastPart = name.substring(name.lastIndexOf('/') + 1);
        for (Glob glob : globs) {
            if (glob.matches(name) || glob.matches(lastPart) || glob.matches(place.member())) {
                return Choice.NAMED;
            }
        }
        return outer == Choice.UNMATCHED ? outer : Choice.IF_DATA;
    }

    /** The second member of a name becomes {@code name#2}, so that a table can tell them apart. */
    private Place uniquePlace(Place archive, String name) {
        String label = name.isEmpty() ? "unnamed" : name;
        Place place = archive.inMember(label);
        for (int count = count(place); count > 1; count = count(place)) {
            label = label + "#" + count;
            place = archive.inMember(label);
        }
        return place;
    }

    private int count(Place place) {
        return nameCounts.merge(place.member(), 1, Integer::sum);
    }

    private DecantException nothingToRead(Place origin) {
        if (!unmatched.isEmpty()) {
            return DecantException.usage(
                    origin,
                    "no member matches --members "
                            + NotData.list(globs.stream().map(Glob::toString).toList()),
                    "choose among " + NotData.list(unmatched));
        }
        return skipped.isEmpty()
                ? DecantException.badData(origin, "the archive is empty", "check that it is the right file")
                : DecantException.badData(
                        origin,
                        "the archive holds no data, only " + NotData.list(skipped),
                        "to read one of those all the same, name it with --members");
    }

    private static InputStream decompress(Signature signature, Payload payload) throws IOException {
        return signature == Signature.GZIP
                ? new GzipStream(payload.bytes())
                : Decompressors.open(signature, payload.bytes());
    }

    private Archive openArchive(Signature signature, Payload payload, CorruptInput damage) throws IOException {
        if (signature == Signature.TAR) {
            return new TarArchive(payload.bytes());
        }
        // These keep their index at the end. Trusting it, rather than the entries on the way, shows a cut-off tail.
        Path file = payload.file();
        ArchiveFile archive = new ArchiveFile(file, payload.place(), meter, payload.isOwnFile());
        return damage.guard(() -> switch (signature) {
            case ZIP -> new ZipArchive(archive);
            case SEVEN_ZIP -> new SevenZipArchive(archive);
            default -> new RarArchive(archive);
        });
    }
}
