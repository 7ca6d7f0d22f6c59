package dev.decant.server.dashboard;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The latest answer for each of a few keys. Those who ask at once share one piece of work. */
final class Memo<K, V> {
    private static final int USUAL_KEYS = 200;

    private final int mostKeys;

    private final Map<K, Slot> slots = new ConcurrentHashMap<>();

    private final class Slot {
        private @Nullable Object version;
        private @Nullable V answer;

        synchronized V get(Object wanted, Supplier<V> work) {
            if (answer == null || !wanted.equals(version)) {
                answer = work.get();
                version = wanted;
            }
            return answer;
        }
    }

    Memo() {
        this(USUAL_KEYS);
    }

    Memo(int mostKeys) {
        this.mostKeys = mostKeys;
    }

    /** Nothing is kept of work that throws. */
    V get(K key, Object version, Supplier<V> work) {
        if (slots.size() > mostKeys) {
            slots.clear();
        }
        return slots.computeIfAbsent(key, unused -> new Slot()).get(version, work);
    }
}
