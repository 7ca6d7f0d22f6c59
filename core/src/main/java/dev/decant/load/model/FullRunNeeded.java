package dev.decant.load.model;

/** Says why an incremental model must run in full, in words that can follow "since". */
public final class FullRunNeeded extends Exception {
    private static final long serialVersionUID = 1;

    public FullRunNeeded(String reason) {
        super(reason, null, false, false);
    }
}
