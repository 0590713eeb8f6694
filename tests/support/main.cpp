#define BOOST_TEST_MODULE tilewright
#include <boost/test/unit_test.hpp>
