//! The places on and among some props that a character gets to from the ground round them.

use std::ops::Range;

use super::columns::{Columns, LOW};

/// The top of one span of one square.
#[derive(Clone, Copy, PartialEq)]
pub struct Stand {
    pub square: usize,
    pub span: usize,
}

pub struct Reached<'a> {
    pub columns: &'a Columns,
    /// By span.
    marks: Vec<bool>,
}

impl<'a> Reached<'a> {
    /// Steep or drowned ground is flooded too, since this only tells inside from outside and up from down. With
    /// every triangle in place, ground under the open sky is outside, even in a walled yard.
    pub fn flood(columns: &'a Columns, is_whole: bool) -> Self {
        let start = |square: usize| {
            let mut stack = columns.stack(square);
            let span = stack.next().filter(|&span| columns.is_at_ground(square, span))?;
            (columns.ground_of(square).is_clear || (is_whole && stack.next().is_none()))
                .then_some(Stand { square, span })
        };
        let mut waiting: Vec<Stand> = (0..columns.squares()).filter_map(start).collect();
        let mut marks = vec![false; columns.spans.len()];
        waiting.iter().for_each(|it| marks[it.span] = true);
        while let Some(from) = waiting.pop() {
            let is_at_ground = columns.is_at_ground(from.square, from.span);
            for square in columns.beside(from.square) {
                for span in columns.stack(square) {
                    let leads = || {
                        columns.joins(from.span, span) || (is_at_ground && columns.is_at_ground(square, span))
                    };
                    if !marks[span] && columns.can_stand_on(span) && leads() {
                        marks[span] = true;
                        waiting.push(Stand { square, span });
                    }
                }
            }
        }
        Self { columns, marks }
    }

    /// Whether a character has climbed, or a whole cell is shut in, which may be under a roof or in a yard.
    pub fn needs_upper_parts(&self) -> bool {
        let columns = self.columns;
        columns.grounds.iter().enumerate().any(|(cell, ground)| {
            let is_high = |it: Stand| self.height(it) > ground.highest_near + LOW;
            let is_shut_in = |square| {
                columns
                    .stack(square)
                    .next()
                    .is_some_and(|it| columns.is_at_ground(square, it) && !self.marks[it])
            };
            self.squares_of(cell).any(|square| self.stands(square).any(is_high))
                || self.squares_of(cell).all(is_shut_in)
        })
    }

    pub fn squares_of(&self, cell: usize) -> Range<usize> {
        let count = self.columns.across.pow(2);
        cell * count..(cell + 1) * count
    }

    /// Lowest first.
    pub fn stands(&self, square: usize) -> impl Iterator<Item = Stand> {
        self.columns.stack(square).filter(|&span| self.marks[span]).map(move |span| Stand { square, span })
    }

    pub fn height(&self, stand: Stand) -> f32 {
        self.columns.spans[stand.span].high
    }

    /// Whether a character can walk from one to the other without leaving their two cells.
    pub fn are_joined(&self, from: Stand, to: Stand) -> bool {
        let columns = self.columns;
        let cells = [from, to].map(|it| columns.cell_of(it.square));
        let (mut waiting, mut seen) = (vec![from], std::collections::HashSet::from([from.span]));
        while let Some(at) = waiting.pop() {
            let squares = columns.beside(at.square).filter(|&it| cells.contains(&columns.cell_of(it)));
            for next in squares.flat_map(|square| self.stands(square)) {
                if columns.joins(at.span, next.span)
                    && columns.is_wadeable(next.square, next.span)
                    && seen.insert(next.span)
                {
                    if next == to {
                        return true;
                    }
                    waiting.push(next);
                }
            }
        }
        false
    }
}
