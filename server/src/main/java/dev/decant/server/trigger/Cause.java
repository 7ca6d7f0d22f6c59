package dev.decant.server.trigger;

/** What has started a run. */
public enum Cause {
    SCHEDULE("schedule"),
    CATCH_UP("missed schedule"),
    WATCH("watch"),
    PUSH("Pub/Sub"),
    REQUEST("run now");

    private final String words;

    Cause(String words) {
        this.words = words;
    }

    @Override
    public String toString() {
        return words;
    }
}
