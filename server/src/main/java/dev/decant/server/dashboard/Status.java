package dev.decant.server.dashboard;

import dev.decant.destination.Run;

/** How a table or a run stands. The tone picks its colour. */
enum Status {
    RUNNING("Running", "busy"),
    CANCELLING("Cancelling", "busy"),
    QUEUED("Queued", "idle"),
    LOADED("Loaded", "good"),
    REBUILT("Rebuilt", "good"),
    UNCHANGED("Nothing new", "idle"),
    FAILED("Failed", "bad"),
    BROKEN("Cannot run", "bad"),
    NOT_FOUND("Source not found", "bad"),
    UNREACHABLE("Unreachable", "warn"),
    SKIPPED("Skipped", "warn"),
    CANCELLED("Cancelled", "warn"),
    OUTDATED("Out of date", "warn"),
    NEW("Not loaded", "idle"),
    ELSEWHERE("Kept elsewhere", "idle");

    final String label;
    final String tone;

    Status(String label, String tone) {
        this.label = label;
        this.tone = tone;
    }

    static Status of(Run run) {
        return switch (run.result()) {
            case LOADED -> LOADED;
            case REBUILT -> REBUILT;
            case UNCHANGED -> UNCHANGED;
            case FAILED -> FAILED;
        };
    }

    boolean isFailure() {
        return tone.equals("bad");
    }

    /** Whether the table may lack what its sources and its definition would give it now. */
    boolean isBehind() {
        return isFailure() || this == SKIPPED || this == OUTDATED || this == NEW;
    }

    boolean canBeCancelled() {
        return this == RUNNING || this == QUEUED;
    }
}
