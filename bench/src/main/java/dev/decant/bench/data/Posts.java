package dev.decant.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Invented forum posts: records of about 1.5 KB that are mostly prose, with escapes and several scripts, a tree of
 * replies, and an object whose keys are user names.
 */
public final class Posts {
    private static final List<String> WORDS = List.of(
            ("the of and a to in is that it for on with as was river bridge morning coffee station ticket weather garden"
                            + " library window evening market Lisbon Monday yesterday probably remember different"
                            + " café niño Straße привет 東京 🙂 caf\\u00e9 \\\"quoted\\\" done.\\n 2024 17:45"
                            + " https:\\/\\/example.org\\/page")
                    .split(" ", -1));
    private static final int PLAIN_WORDS = 32;
    private static final List<String> TAGS = List.of("travel", "food", "news", "help", "music", "code", "sport", "art");
    private static final List<String> COUNTRIES = List.of("ES", "PT", "DE", "JP", "US", "BR", "IN");

    private final SplittableRandom random = new SplittableRandom(11);
    private final StringBuilder line = new StringBuilder();
    private long count;

    private Posts() {}

    /** Returns a file of about this many bytes. */
    public static Path ndjson(InputCache cache, long size) throws IOException {
        return cache.file("posts-" + size + ".json", file -> new Posts().write(file, size));
    }

    private void write(OutputStream file, long size) throws IOException {
        for (long written = 0; written < size; ) {
            line.setLength(0);
            appendPost();
            byte[] bytes = line.toString().getBytes(UTF_8);
            file.write(bytes);
            written += bytes.length;
        }
    }

    private void appendPost() {
        line.append("{\"id\": ").append(++count).append(", \"title\": ");
        appendProse(3 + random.nextInt(6));
        line.append(", \"author\": ");
        appendAuthor();
        line.append(", \"body\": ");
        appendProse(20 + random.nextInt(120));
        line.append(", \"tags\": [");
        for (int tag = 0, tags = random.nextInt(5); tag < tags; tag++) {
            line.append(tag > 0 ? ", \"" : "\"").append(pick(TAGS)).append('"');
        }
        line.append("], \"votes\": {");
        for (int vote = 0, votes = random.nextInt(8); vote < votes; vote++) {
            line.append(vote > 0 ? ", \"user" : "\"user")
                    .append(random.nextInt(10_000))
                    .append(vote);
            line.append("\": ").append(random.nextInt(4) > 0 ? 1 : -1);
        }
        line.append("}, \"replies\": ");
        appendReplies(3);
        line.append("}\n");
    }

    private void appendReplies(int levels) {
        line.append('[');
        for (int reply = 0, replies = random.nextInt(levels + 1); reply < replies; reply++) {
            line.append(reply > 0 ? ", " : "").append("{\"author\": ");
            appendAuthor();
            line.append(", \"body\": ");
            appendProse(3 + random.nextInt(25));
            line.append(", \"score\": ").append(random.nextInt(60) - 10).append(", \"replies\": ");
            appendReplies(levels - 1);
            line.append('}');
        }
        line.append(']');
    }

    private void appendAuthor() {
        line.append("{\"name\": \"user").append(random.nextInt(100_000));
        line.append("\", \"country\": ").append(random.nextInt(5) > 0 ? '"' + pick(COUNTRIES) + '"' : "null");
        line.append(", \"verified\": ").append(random.nextInt(10) == 0).append('}');
    }

    private void appendProse(int words) {
        line.append('"');
        for (int word = 0; word < words; word++) {
            int choices = random.nextInt(5) == 0 ? WORDS.size() : PLAIN_WORDS;
            line.append(word > 0 ? " " : "").append(WORDS.get(random.nextInt(choices)));
        }
        line.append('"');
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
