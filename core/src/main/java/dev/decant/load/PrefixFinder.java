package dev.decant.load;

import dev.decant.destination.Fingerprint;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.LoadedInput.Detail;
import dev.decant.flow.digest.ContentHash;
import dev.decant.flow.digest.Digest;
import dev.decant.load.plan.FoundInput;
import dev.decant.source.Origin;
import dev.decant.unpack.Unpacker;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds the contents that an input begins with, among those on record and those of the same run. An input is read
 * again only if it shares its {@link Digest#head head} with a shorter one.
 */
final class PrefixFinder {
    private final List<LoadedInput> ledger;
    private final Unpacker unpacker;
    private final Set<Fingerprint> contents = new HashSet<>();
    private final Map<String, NavigableSet<Long>> lengthsByHead = new HashMap<>();
    private final Map<Origin, List<Digest>> inputs = new LinkedHashMap<>();

    /** By an input's name, its starts at all the lengths that have been tried, whether anything has them or not. */
    private final Map<String, NavigableMap<Long, FoundInput.Start>> measured = new HashMap<>();

    private byte[] block = new byte[0];

    PrefixFinder(List<LoadedInput> ledger, Unpacker unpacker) {
        this.ledger = ledger;
        this.unpacker = unpacker;
    }

    /** Takes an input that may begin with another, or be the start of one. */
    void add(Origin origin, Digest digest) {
        if (inputs.isEmpty()) {
            ledger.forEach(record -> record.contents().forEach(content -> index(record.get(Detail.HEAD), content)));
        }
        inputs.computeIfAbsent(origin, none -> new ArrayList<>(1)).add(digest);
        index(digest.head(), new Fingerprint(digest.hash(), digest.bytes()));
    }

    /** By the names of the inputs that have any, the known contents at their starts, shortest first. */
    Map<String, List<FoundInput.Start>> find() throws IOException {
        for (Map.Entry<Origin, List<Digest>> origin : inputs.entrySet()) {
            Map<String, NavigableSet<Long>> wanted = new HashMap<>();
            for (Digest digest : origin.getValue()) {
                NavigableSet<Long> lengths = candidates(digest);
                if (!measured.getOrDefault(digest.place().name(), Collections.emptyNavigableMap())
                        .keySet()
                        .containsAll(lengths)) {
                    wanted.put(digest.place().name(), lengths);
                }
            }
            if (!wanted.isEmpty()) {
                unpacker.unpack(origin.getKey(), input -> {
                    NavigableSet<Long> lengths = wanted.get(input.place().name());
                    if (lengths != null) {
                        measured.put(input.place().name(), measure(input.bytes(), lengths));
                    }
                });
            }
        }
        Map<String, List<FoundInput.Start>> starts = new HashMap<>();
        measured.forEach((name, all) -> starts.put(
                name,
                all.values().stream()
                        .filter(start -> contents.contains(start.content()))
                        .toList()));
        return starts;
    }

    private void index(String head, Fingerprint content) {
        if (content.bytes() > 0) {
            contents.add(content);
            lengthsByHead.computeIfAbsent(head, none -> new TreeSet<>()).add(content.bytes());
        }
    }

    private NavigableSet<Long> candidates(Digest digest) {
        NavigableSet<Long> lengths = new TreeSet<>();
        for (int index = -1; index < digest.heads().size(); index++) {
            NavigableSet<Long> sharing =
                    lengthsByHead.get(index < 0 ? "" : digest.heads().get(index));
            if (sharing != null) {
                lengths.addAll(sharing.headSet(digest.bytes()));
            }
        }
        return lengths;
    }

    private NavigableMap<Long, FoundInput.Start> measure(InputStream bytes, NavigableSet<Long> lengths)
            throws IOException {
        block = block.length > 0 ? block : new byte[InputScanner.BUFFER_BYTES];
        NavigableMap<Long, FoundInput.Start> starts = new TreeMap<>();
        PushbackInputStream content = new PushbackInputStream(bytes);
        ContentHash hash = new ContentHash();
        int last = 0;
        int beforeLast = 0;
        for (long length : lengths) {
            while (hash.bytes() < length) {
                int count = content.read(block, 0, (int) Math.min(block.length, length - hash.bytes()));
                if (count <= 0) {
                    return starts;
                }
                hash.update(block, 0, count);
                beforeLast = count > 1 ? block[count - 2] : last;
                last = block[count - 1];
            }
            int next = content.read();
            if (next < 0) {
                return starts;
            }
            content.unread(next);
            // UTF-16 may have a zero after its line break, and JSON needs none between objects.
            boolean endsRecord = isBreak(last)
                    || isBreak(next)
                    || (last == 0 && isBreak(beforeLast))
                    || (last == '}' && next == '{');
            starts.put(length, new FoundInput.Start(new Fingerprint(hash.value(), length), endsRecord));
        }
        return starts;
    }

    private static boolean isBreak(int character) {
        return character == '\n' || character == '\r';
    }
}
