//! Calls a declared function: converts between the values of a frame and the types that the student chose.

use crate::wire::{Reader, Writer};
use std::cell::RefCell;
use std::collections::{LinkedList, VecDeque};
use std::marker::PhantomData;

pub fn serve(answer_case: fn(&Case)) {
    crate::serve(move |request, reply| {
        let case = Case {
            request: RefCell::new(request),
            reply: RefCell::new(Writer::new()),
            allocations: RefCell::default(),
        };
        answer_case(&case);
        *reply = case.reply.replace(Writer::new());
    });
}

/// The current request and its reply.
pub struct Case {
    request: RefCell<Reader>,
    reply: RefCell<Writer>,
    /// The values that borrowed arguments point to.
    allocations: RefCell<Vec<Allocation>>,
}

struct Allocation {
    pointer: *mut (),
    free: unsafe fn(*mut ()),
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: `Case::allocate_value` pairs `pointer` with its `free`, and its borrow has ended.
        unsafe { (self.free)(self.pointer) }
    }
}

#[allow(clippy::mut_from_ref)]
impl Case {
    /// The parameter's type selects `T`.
    pub fn read_argument<'a, W, T: Decode<'a, W>>(&'a self) -> T {
        T::decode_value(self)
    }

    pub fn read_square_grid(&self) -> &mut Vec<Vec<u32>> {
        let mut request = self.request.borrow_mut();
        let side = request.number();
        self.allocate_value((0..side).map(|_| (0..side).map(|_| request.int()).collect()).collect())
    }

    pub fn write_result<W, T: Encode<W>>(&self, result: T) {
        result.encode_value(&mut self.reply.borrow_mut());
    }

    fn allocate_value<T>(&self, value: T) -> &mut T {
        unsafe fn free_value<T>(pointer: *mut ()) {
            drop(Box::from_raw(pointer.cast::<T>()));
        }
        let pointer = Box::into_raw(Box::new(value));
        self.allocations.borrow_mut().push(Allocation { pointer: pointer.cast(), free: free_value::<T> });
        // SAFETY: this is the only reference to the value, which lives as long as `self`.
        unsafe { &mut *pointer }
    }
}

pub struct IntType;
pub struct FloatType;
pub struct StringType;
pub struct CellType;
pub struct ListType<W>(PhantomData<W>);
/// A string, a character or an integer.
pub struct LabelType;
pub struct CostType;
pub struct TupleType<W>(PhantomData<W>);

/// A wire type that a result may have. `None` is written as `COMPONENT_COUNT` empty components.
pub trait ResultType {
    const COMPONENT_COUNT: usize = 1;
}

impl ResultType for StringType {}
impl ResultType for CostType {}
impl<W> ResultType for ListType<W> {}

/// A Rust type that can hold a value of the wire type `W`.
pub trait Decode<'a, W> {
    fn decode_value(case: &'a Case) -> Self;
}

/// A Rust type that can be written as the wire type `W`.
pub trait Encode<W> {
    fn encode_value(&self, reply: &mut Writer);
}

/// Implements `Decode<$wire>` for `$target`. The brackets hold the generic parameters after the lifetime.
macro_rules! impl_decode {
    ($lifetime:lifetime [$($generics:tt)*] $wire:ty => $target:ty, |$case:ident| $body:expr) => {
        impl<$lifetime, $($generics)*> Decode<$lifetime, $wire> for $target {
            fn decode_value($case: &$lifetime Case) -> Self {
                $body
            }
        }
    };
}

/// Implements `Encode<$wire>` for `$source`. The brackets hold the generic parameters.
macro_rules! impl_encode {
    ([$($generics:tt)*] $source:ty => $wire:ty, |$value:pat_param, $reply:ident| $body:expr) => {
        impl<$($generics)*> Encode<$wire> for $source {
            fn encode_value(&self, $reply: &mut Writer) {
                let $value = self;
                $body;
            }
        }
    };
}

fn convert_integer<S: Copy + std::fmt::Display, T: TryFrom<S>>(value: S) -> T {
    T::try_from(value).unwrap_or_else(|_| {
        let declaration = std::env::var("GRADER_DECLARATION").unwrap_or_default();
        let type_name = std::any::type_name::<T>();
        crate::fail_case(format!("the value {value} does not fit in {type_name}; expected `{declaration}`"))
    })
}

fn write_cost(cost: f64, reply: &mut Writer) {
    reply.int(1);
    reply.real(cost);
}

macro_rules! impl_integers {
    ($($integer:ty)*) => {$(
        impl_decode!('a [] IntType => $integer, |case| convert_integer(case.request.borrow_mut().int() as i32));
        impl_encode!([] $integer => IntType, |value, reply| reply.int(convert_integer(*value)));
        impl_encode!([] $integer => LabelType, |value, reply| reply.text(&value.to_string()));
        impl_encode!([] $integer => CostType, |value, reply| write_cost(*value as f64, reply));
    )*};
}
impl_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl_decode!('a [] FloatType => f64, |case| case.request.borrow_mut().read_real());
impl_decode!('a [] FloatType => f32, |case| case.request.borrow_mut().read_real() as f32);
impl_decode!('a [] StringType => String, |case| case.request.borrow_mut().read_text());
impl_decode!('a [] StringType => &'a str, |case| case.read_argument::<StringType, &String>());
impl_decode!('a [] StringType => Vec<char>, |case| case.read_argument::<StringType, String>().chars().collect());
impl_decode!('a [] StringType => Vec<u8>, |case| case.read_argument::<StringType, String>().into_bytes());
impl_decode!('a [T: Decode<'a, IntType>] CellType => (T, T), |case| (T::decode_value(case), T::decode_value(case)));
impl_decode!('a [T: Decode<'a, IntType>] CellType => [T; 2], |case| [T::decode_value(case), T::decode_value(case)]);
impl_decode!('a [W, T: Decode<'a, W>] ListType<W> => Vec<T>, |case| {
    let count = case.request.borrow_mut().number();
    (0..count).map(|_| T::decode_value(case)).collect()
});
impl_decode!('a [W, T: Decode<'a, W>] W => &'a T, |case| case.allocate_value(T::decode_value(case)));
impl_decode!('a [W, T: Decode<'a, W>] W => &'a mut T, |case| case.allocate_value(T::decode_value(case)));
impl_decode!('a [W, T: Decode<'a, W>] ListType<W> => &'a [T], |case| case.read_argument::<ListType<W>, &Vec<T>>());
impl_decode!('a [W, T: Decode<'a, W>] ListType<W> => &'a mut [T], |case| case.read_argument::<ListType<W>, &mut Vec<T>>());
impl_decode!('a [] StringType => &'a [char], |case| case.read_argument::<StringType, &Vec<char>>());
impl_decode!('a [] StringType => &'a [u8], |case| case.read_argument::<StringType, &Vec<u8>>());

impl_encode!([] f64 => FloatType, |value, reply| reply.real(*value));
impl_encode!([] f64 => CostType, |value, reply| write_cost(*value, reply));
impl_encode!([] f32 => CostType, |value, reply| write_cost(f64::from(*value), reply));
impl_encode!([] str => StringType, |text, reply| reply.text(text));
impl_encode!([] String => StringType, |text, reply| reply.text(text));
impl_encode!([] str => LabelType, |text, reply| reply.text(text));
impl_encode!([] String => LabelType, |text, reply| reply.text(text));
impl_encode!([] char => LabelType, |character, reply| reply.text(&character.to_string()));
impl_encode!([T: Encode<IntType>] (T, T) => CellType, |(row, column), reply| Encode::<CellType>::encode_value(&[row, column], reply));
impl_encode!([T: Encode<IntType>] [T; 2] => CellType, |cell, reply| cell.iter().for_each(|value| value.encode_value(reply)));
impl_encode!([W, T: Encode<W> + ?Sized] &T => W, |value, reply| T::encode_value(value, reply));
impl_encode!([W: ResultType, T: Encode<W>] Option<T> => W, |option, reply| match option {
    Some(value) => value.encode_value(reply),
    None => (0..W::COMPONENT_COUNT).for_each(|_| reply.int(0)),
});

fn write_items<'a, W, T: Encode<W> + 'a>(items: impl ExactSizeIterator<Item = &'a T>, reply: &mut Writer) {
    reply.int(items.len() as i32);
    items.for_each(|item| item.encode_value(reply));
}

impl_encode!([W, T: Encode<W>] Vec<T> => ListType<W>, |items, reply| write_items(items.iter(), reply));
impl_encode!([W, T: Encode<W>] [T] => ListType<W>, |items, reply| write_items(items.iter(), reply));
impl_encode!([W, T: Encode<W>, const N: usize] [T; N] => ListType<W>, |items, reply| write_items(items.iter(), reply));
impl_encode!([W, T: Encode<W>] VecDeque<T> => ListType<W>, |items, reply| write_items(items.iter(), reply));
impl_encode!([W, T: Encode<W>] LinkedList<T> => ListType<W>, |items, reply| write_items(items.iter(), reply));
// A row of a `grid<char>`.
impl_encode!([] Vec<char> => StringType, |row, reply| reply.text(&String::from_iter(row)));

macro_rules! impl_tuple {
    ($count:literal: $($index:tt $wire:ident $field:ident),*) => {
        impl<$($wire),*> ResultType for TupleType<($($wire),*)> {
            const COMPONENT_COUNT: usize = $count;
        }
        impl_encode!([$($wire, $field: Encode<$wire>),*] ($($field),*) => TupleType<($($wire),*)>, |tuple, reply| {
            $(tuple.$index.encode_value(reply);)*
        });
    };
}
impl_tuple!(2: 0 W0 T0, 1 W1 T1);
impl_tuple!(3: 0 W0 T0, 1 W1 T1, 2 W2 T2);
impl_tuple!(4: 0 W0 T0, 1 W1 T1, 2 W2 T2, 3 W3 T3);
