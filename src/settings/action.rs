//! What a button can do besides choosing one setting's value.

choices! {
    /// The word is a button's `data-does` in the markup.
    Action {
        ResetMatrices "reset-matrices",
        ResetNumbers "reset-numbers",
        NewPair "new-pair",
        ResetView "reset-view",
        Undo "undo",
        Shuffle "shuffle",
        NewRoom "new-room",
        InfiniteTemperature "infinite-temperature",
        NewSeed "new-seed",
        Train "train",
        Pause "pause",
        Step "step",
        Skip "skip",
        Compute "compute",
        Cancel "cancel",
        ReadTyped "read-typed",
        OfferPaste "offer-paste",
        ChooseFile "choose-file",
    }
}
