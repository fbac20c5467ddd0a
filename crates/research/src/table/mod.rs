//! A game's records, such as its monsters, as rows with named columns.

mod cell;
pub mod render;

pub use cell::Cell;

use crate::source::Location;

/// The column that names a row, where others link to it.
const NAME: &str = "name";

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// What `--table` takes and links lead to, such as `monsters`.
    pub name: String,
    /// What a reader must know to understand it, in whole sentences.
    pub about: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub unit: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// The game's own, if it has one. Links lead to it.
    pub number: usize,
    /// In the order of the columns. Those at the end that are empty may be left out.
    cells: Vec<Cell>,
    pub at: Location,
}

/// A row that is being filled in. A column is made when it is first named.
pub struct Filling<'a> {
    columns: &'a mut Vec<Column>,
    row: &'a mut Row,
}

impl Table {
    pub fn new(name: &str, about: &str) -> Self {
        Self { name: name.to_owned(), about: about.to_owned(), ..Self::default() }
    }

    pub fn add(&mut self, number: impl Into<usize>, at: Location) -> Filling<'_> {
        self.rows.push(Row { number: number.into(), cells: Vec::new(), at });
        let last = self.rows.len() - 1;
        Filling { columns: &mut self.columns, row: &mut self.rows[last] }
    }

    /// Goes through the rows, to add what a layout cannot describe.
    pub fn fill(&mut self, mut fill: impl FnMut(&mut Filling<'_>)) {
        for row in &mut self.rows {
            fill(&mut Filling { columns: &mut self.columns, row });
        }
    }

    pub fn row(&self, number: usize) -> Option<&Row> {
        // Most tables are in the order of their numbers.
        let sorted = self.rows.binary_search_by_key(&number, |row| row.number).ok();
        sorted.map(|at| &self.rows[at]).or_else(|| self.rows.iter().find(|it| it.number == number))
    }

    /// It is empty if there is no such row or column.
    pub fn cell(&self, number: usize, column: &str) -> &Cell {
        self.row(number).map_or(&Cell::Empty, |row| row.cell_in(&self.columns, column))
    }

    pub fn name_of(&self, number: impl Into<usize>) -> Option<&str> {
        self.cell(number.into(), NAME).text()
    }
}

impl Column {
    pub fn heading(&self) -> String {
        self.unit.as_ref().map_or(self.name.clone(), |unit| format!("{} ({unit})", self.name))
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &Cell {
        self.cells.get(column).unwrap_or(&Cell::Empty)
    }

    fn cell_in(&self, columns: &[Column], name: &str) -> &Cell {
        columns.iter().position(|it| it.name == name).map_or(&Cell::Empty, |at| self.cell(at))
    }
}

impl Filling<'_> {
    pub fn number(&self) -> usize {
        self.row.number
    }

    pub fn get(&self, column: &str) -> &Cell {
        self.row.cell_in(self.columns, column)
    }

    pub fn set(&mut self, column: &str, cell: impl Into<Cell>) -> &mut Self {
        self.put(column, None, cell.into())
    }

    /// The same, for a column that has a unit.
    pub fn set_in(&mut self, column: &str, unit: &str, cell: impl Into<Cell>) -> &mut Self {
        self.put(column, Some(unit), cell.into())
    }

    pub(crate) fn put(&mut self, name: &str, unit: Option<&str>, cell: Cell) -> &mut Self {
        let at = self.columns.iter().position(|it| it.name == name).unwrap_or_else(|| {
            self.columns.push(Column { name: name.to_owned(), unit: unit.map(str::to_owned) });
            self.columns.len() - 1
        });
        let cells = &mut self.row.cells;
        cells.resize(cells.len().max(at + 1), Cell::Empty);
        cells[at] = cell;
        self
    }
}
