package dev.decant.jq.eval;

import dev.decant.json.ByteSink;
import dev.decant.json.JsonString;

/** What all the frames of one runner share. */
public final class Session {
    private static final int MAX_RETAINED_SCRATCH = 1 << 20;

    private final Host host;
    private ByteSink scratch = new ByteSink();
    /** Only ever appended to, so every string that views it stays as it was. */
    private ByteSink growing = new ByteSink(0);

    private long progress;

    public Session(Host host) {
        this.host = host;
    }

    public Host host() {
        return host;
    }

    /** An empty buffer, which must be done with before any filter runs. */
    public ByteSink scratch() {
        if (scratch.size() > MAX_RETAINED_SCRATCH) {
            scratch = new ByteSink();
        }
        scratch.clear();
        return scratch;
    }

    /** Notes that an input was read or an output delivered, which tells a long loop from an endless one. */
    public void noteProgress() {
        progress++;
    }

    /** Joins two strings, without copying the first if it is what this last gave. */
    JsonString append(JsonString text, JsonString more) {
        if (text.bytes() != growing.bytes() || text.start() != 0 || text.end() != growing.size()) {
            growing = new ByteSink(0).append(text);
        }
        growing.append(more);
        return JsonString.view(growing.bytes(), 0, growing.size());
    }

    long progress() {
        return progress;
    }
}
