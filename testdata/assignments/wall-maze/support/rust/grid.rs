pub struct Grid {
    pub row: Vec<bool>,
}
