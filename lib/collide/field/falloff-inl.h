// Highway includes this once for each instruction set, hence the guard that toggles.
#if defined(GROUNDWORK_FALLOFF_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GROUNDWORK_FALLOFF_INL_H
#undef GROUNDWORK_FALLOFF_INL_H
#else
#define GROUNDWORK_FALLOFF_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace groundwork::collide::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// exp(-d / 2) for d from 0 to 9, to 0.03 %: the eighth power of a cubic for exp(-d / 16).
template <typename Tag>
HWY_INLINE hn::Vec<Tag> falloff(Tag tag, hn::Vec<Tag> d) {
  auto value = hn::MulAdd(d, hn::Set(tag, -3.0562954e-5f), hn::Set(tag, 1.8965423e-3f));
  value = hn::MulAdd(value, d, hn::Set(tag, -6.2393478e-2f));
  value = hn::MulAdd(value, d, hn::Set(tag, 0.9999666f));
  value = hn::Mul(value, value);
  value = hn::Mul(value, value);
  return hn::Mul(value, value);
}

}  // namespace groundwork::collide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
