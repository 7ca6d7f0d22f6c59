package dev.decant.typing;

import java.io.Serializable;

/** A column's evidence, kept apart by whether the input's format implies a decimal point. */
record Findings(Evidence implied, Evidence open) implements Serializable {
    Findings() {
        this(new Evidence(), new Evidence());
    }

    Evidence of(boolean isImplied) {
        return isImplied ? implied : open;
    }

    int traits() {
        return implied.traits | open.traits;
    }

    Evidence all() {
        return new Evidence().add(implied).add(open);
    }

    Findings add(Findings other) {
        implied.add(other.implied);
        open.add(other.open);
        return this;
    }
}
